#include "platform/capture.hpp"

#include <tuple>
#include <utility>

#include "platform/graph_share.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {

std::optional<uint64_t> capture_of(hipStream_t stream) {
  if (stream == nullptr || stream == cudaStreamLegacy) return std::nullopt;
  cudaStreamCaptureStatus status{};
  unsigned long long number = 0;
  check(cudaStreamGetCaptureInfo(stream, &status, &number), "asking about a capture");
  return status == cudaStreamCaptureStatusNone ? std::nullopt : std::optional<uint64_t>(number);
}

void keep_with_graph(hipStream_t stream, std::shared_ptr<const void> resource) {
  const char* what = "giving a graph its share";
  cudaStreamCaptureStatus status{};
  cudaGraph_t graph = nullptr;
  check(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph), what);
  auto share = std::make_unique<GraphShare>(std::move(resource));
  cudaUserObject_t object = nullptr;
  check(cudaUserObjectCreate(&object, share.get(), GraphShare::release, 1,
                             cudaUserObjectNoDestructorSync),
        what);
  std::ignore = share.release();
  const cudaError_t result = cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove);
  if (result != cudaSuccess) cudaUserObjectRelease(object);
  check(result, what);
}

}  // namespace stockade::platform
