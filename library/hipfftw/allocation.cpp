#include "hipfftw/allocation.hpp"

#include <hip/hip_runtime_api.h>

#include <charconv>
#include <cstdlib>
#include <mutex>
#include <set>

#include "common/environment.hpp"
#include "hipfftw/calls.hpp"
#include "interface/saturating.hpp"

namespace stockade::fftw {
namespace {

// Never destroyed: static objects of the program may hold memory.
struct Pinned {
  std::mutex mutex;
  std::set<void*> allocations;

  static Pinned& all() {
    static auto& pinned = *new Pinned;
    return pinned;
  }
};

bool permits(const char* variable, size_t bytes) {
  const std::string_view text = environment::variable(variable);
  size_t limit = SIZE_MAX;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), limit);
  require(end == text.end(), std::string(variable) + " is not a number of bytes");
  return bytes <= limit;
}

}  // namespace

void* allocate(size_t count, size_t element_bytes) {
  constexpr size_t alignment = 64;
  const size_t bytes = api::saturating_product(count, element_bytes);
  void* memory = nullptr;
  if (bytes == 0) return memory;
  if (bytes > PTRDIFF_MAX) throw std::bad_alloc();
  if (permits("HIPFFTW_BYTE_SIZE_LIMIT_PINNED_HOST_ALLOC", bytes)) {
    if (hipHostMalloc(&memory, bytes, hipHostMallocDefault) == hipSuccess) {
      const std::lock_guard lock(Pinned::all().mutex);
      return *Pinned::all().allocations.insert(memory).first;
    }
    static_cast<void>(hipGetLastError());
  }
  if (!permits("HIPFFTW_BYTE_SIZE_LIMIT_PAGEABLE_HOST_ALLOC", bytes) ||
      posix_memalign(&memory, alignment, bytes) != 0) {
    throw std::bad_alloc();
  }
  return memory;
}

void deallocate(void* memory) {
  const std::lock_guard lock(Pinned::all().mutex);
  if (Pinned::all().allocations.erase(memory) == 0) return std::free(memory);
  static_cast<void>(hipHostFree(memory));
}

}  // namespace stockade::fftw
