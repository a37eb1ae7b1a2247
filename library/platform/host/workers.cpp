#include "platform/host/workers.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <new>

namespace stockade::platform {
namespace {

pthread_key_t key_that_frees() {
  pthread_key_t key{};
  if (pthread_key_create(&key, std::free) != 0) throw std::bad_alloc();
  return key;
}

// A thread keeps the most that it has needed, until it ends. Unlike a thread_local object, a key
// still serves a destructor that runs a transform.
kernels::Byte* own_memory(Scratch scratch, int64_t bytes) {
  struct alignas(256) Heading {
    int64_t bytes;
  };
  static const std::array keys{key_that_frees(), key_that_frees()};
  const pthread_key_t key = keys.at(static_cast<size_t>(scratch));
  auto* kept = static_cast<Heading*>(pthread_getspecific(key));
  if (kept == nullptr || kept->bytes < bytes) {
    std::free(kept);
    kept = static_cast<Heading*>(
        std::aligned_alloc(sizeof(Heading), (bytes / sizeof(Heading) + 2) * sizeof(Heading)));
    pthread_setspecific(key, kept);
    if (kept == nullptr) throw std::bad_alloc();
    kept->bytes = bytes;
  }
  return reinterpret_cast<kernels::Byte*>(kept + 1);
}

// In a child, the thread that forked would wait for ever for the workers that it had in the parent.
constinit thread_local bool has_forked = false;
[[maybe_unused]] const int registered = pthread_atfork(nullptr, nullptr, [] { has_forked = true; });

// GCC's OpenMP ends a program that may not start threads, so each caller first tries one itself.
bool may_start_threads() {
  static constinit thread_local bool has_started_one = false;
  pthread_t thread{};
  if (!has_started_one && pthread_create(
                              &thread, nullptr, [](void* none) { return none; }, nullptr) == 0)
    has_started_one = pthread_join(thread, nullptr) == 0;
  return has_started_one;
}

// ThreadSanitizer cannot see into OpenMP, so counting tells it the order that OpenMP keeps.
[[gnu::noinline]] void count_up(std::atomic<int>& counter) { ++counter; }

[[gnu::no_sanitize_thread]] void on_threads(int threads, const std::function<void()>& work) {
  static constinit std::atomic<int> begun = 0;
  static constinit std::atomic<int> ended = 0;
  count_up(begun);
#pragma omp parallel num_threads(threads)
  {
    count_up(begun);
    work();
    count_up(ended);
  }
  count_up(ended);
}

}  // namespace

// The affinity may have changed since OpenMP started.
int64_t most_workers() {
  return has_forked || omp_get_level() > 0 || !may_start_threads()
             ? 1
             : std::min(omp_get_max_threads(), omp_get_num_procs());
}

void share_out(int64_t count, int64_t workers, Scratch scratch, int64_t bytes, const Share& share) {
  workers = std::min(workers, count);
  if (workers > 1) workers = std::min(workers, most_workers());
  if (workers <= 1) return share(0, count, own_memory(scratch, bytes));

  constexpr int64_t pieces_for_each = 8;
  const int64_t piece = std::max<int64_t>(1, count / (workers * pieces_for_each));
  std::atomic<int64_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      kernels::Byte* const memory = own_memory(scratch, bytes);
      for (int64_t first = 0; (first = next.fetch_add(piece, std::memory_order_relaxed)) < count;)
        share(first, std::min(first + piece, count), memory);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  on_threads(static_cast<int>(workers), std::cref(work));
  if (failure) std::rethrow_exception(failure);
}

}  // namespace stockade::platform
