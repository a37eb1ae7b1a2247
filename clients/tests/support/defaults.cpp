// Tests run a plan's own kernels unless they ask for others: the built-in ones would otherwise
// serve nearly every test, and helpers would outlive it.
#include <cstdlib>

namespace {

[[maybe_unused]] const int chosen = setenv("STOCKADE_KERNELS", "specialized", 0);

}  // namespace
