// Sums over indices, by CUB.
#pragma once

#include <thrust/iterator/counting_iterator.h>

#include <cub/device/device_reduce.cuh>

#include "clients/common/gpu_parallel.hpp"

namespace stockade::clients {

template <class Sum, class Term>
Sum sum_over(size_t count, const Term& term) {
  return reduce_with_scratch<Sum>([&](std::byte* scratch, size_t& bytes, Sum* result) {
    return cub::DeviceReduce::TransformReduce(scratch, bytes, thrust::counting_iterator<size_t>(0),
                                              result, count, Add{}, term, Sum{});
  });
}

}  // namespace stockade::clients
