// Memory, events and loaded code belong to a context. CUDA allows several on one device, and makes
// a new one after a reset. The other platforms have one for each device, which host renews too.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdint>

namespace stockade::platform {

struct NativeContext;

struct Context {
  uint64_t id = 0;  // never used again in this process
  NativeContext* native = nullptr;
};

// Where the stream's work runs. For a built-in stream that is the current context.
Context context_of(hipStream_t stream);

inline Context current_context() { return context_of(nullptr); }

// The id differs from that at allocation once the memory has gone with its context, even if the
// address is in use again. On amd, which cannot tell, the id is always 0.
Context owner_of(const void* memory) noexcept;

// Makes a context current for its own lifetime.
class InContext {
 public:
  explicit InContext(const Context& context) noexcept : entered_(enter(context)) {}
  ~InContext() {
    if (entered_) leave();
  }
  InContext(const InContext&) = delete;
  InContext& operator=(const InContext&) = delete;

 private:
  static bool enter(const Context& context) noexcept;
  static void leave() noexcept;

  bool entered_;
};

}  // namespace stockade::platform
