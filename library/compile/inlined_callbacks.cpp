#include "compile/inlined_callbacks.hpp"

#include "common/error.hpp"

namespace stockade {
namespace {

// What the user's source may count on, on every platform.
constexpr const char* user_types = R"(
#if !defined(__CUDACC_RTC__) && !defined(__HIPCC_RTC__)
#include <math.h>
#include <stddef.h>
#define __device__
#define STOCKADE_EXPORTS_CALLBACKS
struct alignas(8) float2 { float x, y; };
struct alignas(16) double2 { double x, y; };
inline float2 make_float2(float x, float y) { return {x, y}; }
inline double2 make_double2(double x, double y) { return {x, y}; }
#endif
using stockade_half = stockade::kernels::Half;
using stockade_bfloat16 = stockade::kernels::BFloat16;
struct alignas(4) stockade_half2 { stockade_half x, y; };
struct alignas(4) stockade_bfloat162 { stockade_bfloat16 x, y; };
)";

// In these, @ stands for the function's name, ` for the type of its elements, and $ for whether
// those are real.
struct Glue {
  const char* label;
  const char* declaration;
  const char* caller;
};

// The moves of a CPU's image are part of the library, and call the exported functions.
constexpr Glue load_glue{"load callback",
                         "__device__ ` @(void*, unsigned long long, void*, void*);", R"(
struct StockadeLoad {
  static constexpr bool takes_reals = $;
  static STOCKADE_INLINE ` call(`* buffer, size_t index, void* data) { return ::@(buffer, index, data, nullptr); }
};
namespace stockade::kernels {
template <bool AlignedPairs, Caching caching>
using UserLoad = Inlined<::StockadeLoad, `, AlignedPairs, caching>;
}
#ifdef STOCKADE_EXPORTS_CALLBACKS
extern "C" [[gnu::visibility("default")]] ` stockade_exported_load(`* buffer, size_t index, void* data, void*) {
  return StockadeLoad::call(buffer, index, data);
}
#endif
)"};

constexpr Glue store_glue{"store callback",
                          "__device__ void @(void*, unsigned long long, `, void*, void*);", R"(
struct StockadeStore {
  static constexpr bool takes_reals = $;
  static STOCKADE_INLINE void call(`* buffer, size_t index, ` value, void* data) { ::@(buffer, index, value, data, nullptr); }
};
namespace stockade::kernels {
template <bool AlignedPairs, Caching caching>
using UserStore = Inlined<::StockadeStore, `, AlignedPairs, caching>;
}
#ifdef STOCKADE_EXPORTS_CALLBACKS
extern "C" [[gnu::visibility("default")]] void stockade_exported_store(`* buffer, size_t index, ` value, void* data, void*) {
  StockadeStore::call(buffer, index, value, data);
}
#endif
)"};

std::string filled_in(std::string_view pattern, const std::string& name, const PassEnd& end) {
  const Format& format = format_of(end.storage.precision);
  std::string type =
      format.bytes == 2 ? "stockade_" + std::string(format.name) : std::string(format.type);
  if (!end.calls_with_reals()) type += '2';
  std::string text;
  for (const char c : pattern)
    text += c == '@'   ? name
            : c == '`' ? type
            : c == '$' ? spelled(end.calls_with_reals())
                       : std::string(1, c);
  return text;
}

// One piece of code may hold both functions.
void add(const Glue& glue, const InlinedCallback& callback, bool has_code, const PassEnd& end,
         KernelName& name) {
  std::string& source = name.user_source;
  if (source.empty()) source = user_types;
  source += "#line 1 \"" + std::string(glue.label) + "\"\n";
  if (callback.is_source) {
    if (!has_code) source += callback.code + "\n\n";
  } else {
    if (scalar_bytes(end.storage.precision) == 2)
      throw Error(Fault::invalid_problem, "a callback on 16-bit data must be given as source");
    if (!has_code) name.user_objects.push_back(callback.code);
    // platform::compile() defines the linkage for each object.
    source += "extern STOCKADE_LINKAGE_" + std::to_string(name.user_objects.size() - 1) + ' ' +
              filled_in(glue.declaration, callback.name, end) + '\n';
  }
  source += "#line 1 \"the call of the " + std::string(glue.label) + "\"" +
            filled_in(glue.caller, callback.name, end);
}

}  // namespace

void add_callbacks(const Kernel& kernel, const InlinedCallbacks& callbacks, KernelName& name) {
  const PassEnd& load = kernel.passes.front().load;
  const PassEnd& store = kernel.passes.back().store;
  if (load.storage.inlined) add(load_glue, callbacks.load, false, load, name);
  if (store.storage.inlined)
    add(store_glue, callbacks.store,
        load.storage.inlined && callbacks.load.code == callbacks.store.code, store, name);
}

}  // namespace stockade
