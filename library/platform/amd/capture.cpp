#include "platform/capture.hpp"

#include <hip/hip_version.h>

#include <mutex>
#include <set>
#include <tuple>
#include <utility>

#include "platform/graph_share.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {

std::optional<uint64_t> capture_of(hipStream_t stream) {
  if (stream == nullptr) return std::nullopt;
  hipStreamCaptureStatus status{};
  unsigned long long number = 0;
  check(hipStreamGetCaptureInfo(stream, &status, &number), "asking about a capture");
  return status == hipStreamCaptureStatusNone ? std::nullopt : std::optional<uint64_t>(number);
}

#if HIP_VERSION >= 60300000
void keep_with_graph(hipStream_t stream, std::shared_ptr<const void> resource) {
  const char* what = "giving a graph its share";
  hipStreamCaptureStatus status{};
  hipGraph_t graph = nullptr;
  unsigned long long number = 0;
  check(hipStreamGetCaptureInfo_v2(stream, &status, &number, &graph), what);
  auto share = std::make_unique<GraphShare>(std::move(resource));
  hipUserObject_t object = nullptr;
  check(hipUserObjectCreate(&object, share.get(), GraphShare::release, 1,
                            hipUserObjectNoDestructorSync),
        what);
  std::ignore = share.release();
  const hipError_t result = hipGraphRetainUserObject(graph, object, 1, hipGraphUserObjectMove);
  if (result != hipSuccess) static_cast<void>(hipUserObjectRelease(object, 1));
  check(result, what);
}
#else
// Nothing tells us when the last executable of a graph has gone.
void keep_with_graph(hipStream_t /*stream*/, std::shared_ptr<const void> resource) {
  static constinit std::mutex mutex;
  static auto& kept = *new std::set<std::shared_ptr<const void> >;
  const std::lock_guard lock(mutex);
  kept.insert(std::move(resource));
}
#endif

}  // namespace stockade::platform
