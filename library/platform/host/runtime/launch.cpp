// A program's own kernels: one thread after another.
#include <hip/hip_runtime.h>

#include <utility>

#include "platform/host/runtime/errors.hpp"
#include "platform/host/runtime/streams.hpp"

__thread dim3 gridDim, blockDim;
__thread uint3 blockIdx, threadIdx;

namespace stockade::host {
namespace {

bool is_empty(dim3 extent) { return extent.x == 0 || extent.y == 0 || extent.z == 0; }

template <class Body>
void sweep(uint3& index, dim3 extent, const Body& body) {
  for (index.z = 0; index.z < extent.z; ++index.z) {
    for (index.y = 0; index.y < extent.y; ++index.y) {
      for (index.x = 0; index.x < extent.x; ++index.x) body();
    }
  }
}

}  // namespace

void launch_grid(dim3 grid, dim3 block, hipStream_t stream, std::function<void()> thread) {
  to_error([&] {
    require(!is_empty(grid) && !is_empty(block), hipErrorInvalidConfiguration);
    submit(stream, [grid, block, thread = std::move(thread)] {
      gridDim = grid;
      blockDim = block;
      sweep(blockIdx, grid, [&] { sweep(threadIdx, block, thread); });
      return hipSuccess;
    });
  });
}

}  // namespace stockade::host
