// Loops and sums over indices, on the CPU.
#pragma once

#include <cstddef>

namespace stockade::clients {

template <class Action>
void for_each_index(size_t count, const Action& action) {
  for (size_t index = 0; index < count; ++index) action(index);
}

template <class Sum, class Term>
Sum sum_over(size_t count, const Term& term) {
  Sum sum{};
  for (size_t index = 0; index < count; ++index) sum = sum + term(index);
  return sum;
}

}  // namespace stockade::clients
