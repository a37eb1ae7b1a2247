// The two ways to run a problem, which give the same bits: on the built-in kernels at once, and on
// its own when they have been compiled.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "compile/background.hpp"
#include "execute/bound_tree.hpp"
#include "execute/work_memory.hpp"

namespace stockade {

// What STOCKADE_KERNELS asks for.
enum class KernelChoice {
  background,
  built_in,     // nothing is compiled for a size
  specialized,  // planning waits for the compiler
};

// Throws an Error for a value that it does not know.
KernelChoice kernel_choice();

// Any number of threads may use one, in the context in which it was made.
class Runner {
 public:
  Runner(const Problem& problem, const DeviceLimits& limits, KernelChoice choice,
         double measuring_seconds = 0, const InlinedCallbacks& callbacks = {});

  // The tree that it ends up running.
  [[nodiscard]] const Node& tree() const { return (own_ ? own_ : built_in_)->tree(); }
  [[nodiscard]] int64_t work_bytes() const { return work_bytes_; }

  // `capture` is that of the execution's stream, and the execution has the work memory.
  void run(Execution execution, std::optional<uint64_t> capture);

  // Compiles what is still missing, in this process. Throws if that fails.
  void wait_for_kernels();

 private:
  bool bind_built_in(const Problem& problem, const DeviceLimits& limits, KernelChoice choice);
  bool switch_to(std::span<const SharedModule> modules);
  void try_to_switch() noexcept;

  int64_t work_bytes_;
  std::shared_ptr<BoundTree> built_in_;  // like the next, shared with the graphs that captured it
  std::shared_ptr<BoundTree> own_;
  std::optional<WorkMemory> spare_;
  std::shared_ptr<Compilation> compilation_;
  std::atomic<bool> switched_ = false;  // own_ has its modules
  std::atomic<bool> pending_ = false;   // it has not, and may yet get them
  std::mutex switching_;
};

// A new table with the result of `problem`, whose output has no gaps.
Table transformed(const DeviceMemory& input, const Problem& problem, const DeviceLimits& limits,
                  TableStream& stream);

}  // namespace stockade
