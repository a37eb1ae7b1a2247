// Sums over indices, by rocPRIM.
#pragma once

#include <rocprim/rocprim.hpp>

#include "clients/common/gpu_parallel.hpp"

namespace stockade::clients {

template <class Sum, class Term>
Sum sum_over(size_t count, const Term& term) {
  const auto terms = rocprim::make_transform_iterator(rocprim::counting_iterator<size_t>(0), term);
  return reduce_with_scratch<Sum>([&](std::byte* scratch, size_t& bytes, Sum* result) {
    return rocprim::reduce(scratch, bytes, terms, result, Sum{}, count, Add{});
  });
}

}  // namespace stockade::clients
