#include "clients/bench/bench.hpp"

#include <ostream>

#include "clients/bench/options.hpp"
#include "clients/bench/single.hpp"
#include "clients/bench/suite.hpp"

namespace stockade::bench {
namespace {

using namespace clients;

class Library {
 public:
  Library() { check(rocfft_setup(), "rocfft_setup"); }
  ~Library() { rocfft_cleanup(); }
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
};

void select_device(int device) {
  if (device_count() == 0) throw std::runtime_error("there is no device");
  if (device >= device_count()) {
    throw std::invalid_argument("--device: there is no device " + std::to_string(device));
  }
  check(hipSetDevice(device), "hipSetDevice");
}

}  // namespace

int run(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& errors) {
  std::optional<Options> options;
  try {
    options = parse_options(arguments, out);
    if (!options) return 0;
    select_device(options->device);
    const Library library;
    const bool many = options->suite || !options->sweep.empty();
    return (many ? run_suite(*options, out) : run_single(*options, out)) ? 0 : 1;
  } catch (const std::exception& error) {
    if (options && is_excused(error, *options)) {
      out << "SKIPPED: " << error.what() << '\n';
      return 0;
    }
    errors << "rocfft-bench: " << error.what() << '\n';
    return !options || dynamic_cast<const std::invalid_argument*>(&error) != nullptr ? 2 : 1;
  }
}

}  // namespace stockade::bench
