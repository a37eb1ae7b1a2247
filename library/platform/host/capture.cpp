#include "platform/capture.hpp"

#include <utility>

#include "platform/host/runtime.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {

std::optional<uint64_t> capture_of(hipStream_t stream) { return host::capture_number(stream); }

void keep_with_graph(hipStream_t stream, std::shared_ptr<const void> resource) {
  check(host::enqueue(stream, [held = std::move(resource)] { return hipSuccess; }),
        "giving a graph its share");
}

}  // namespace stockade::platform
