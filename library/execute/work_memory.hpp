// Work memory that the library provides. It comes from a pool of blocks, one pool for each context.
// Users on one stream share a block, and users on different streams part ways, so that they can
// overlap. An event orders the uses of each block. A block goes with its last user.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "platform/context.hpp"

namespace stockade {

class WorkBlock;
class WorkPool;

// The use of a block by one execution, which enqueues its work while this lives.
class WorkLease {
 public:
  ~WorkLease();
  WorkLease(const WorkLease&) = delete;
  WorkLease& operator=(const WorkLease&) = delete;

  [[nodiscard]] std::byte* data() const;

 private:
  friend class WorkMemory;
  WorkLease(std::shared_ptr<WorkBlock> block, std::unique_lock<std::mutex> turn,
            hipStream_t stream);

  std::shared_ptr<WorkBlock> block_;
  std::unique_lock<std::mutex> turn_;
  hipStream_t stream_;
};

// One user of the current context's pool: a plan, or an execution info. Any thread may use it.
class WorkMemory {
 public:
  // An execution may hold a block for each use, so they have separate pools. Spare memory is taken
  // while planning, so its users take turns with it rather than part ways.
  enum class Use { work, spare };
  explicit WorkMemory(int64_t bytes, Use use = Use::work);
  ~WorkMemory();
  WorkMemory(const WorkMemory&) = delete;
  WorkMemory& operator=(const WorkMemory&) = delete;

  [[nodiscard]] bool serves(int64_t bytes, const platform::Context& context) const {
    return bytes <= bytes_ && context.id == context_;
  }

  // Takes a block now, rather than at the first lease.
  void reserve();

  // `capture` is that of the stream. A graph runs unseen, so it gets a block of its own.
  WorkLease lease(hipStream_t stream, std::optional<uint64_t> capture);

 private:
  void take(std::shared_ptr<WorkBlock> block);

  int64_t bytes_;
  Use use_;
  uint64_t context_;
  std::shared_ptr<WorkPool> pool_;
  std::shared_ptr<WorkBlock> block_;  // guarded by the pool
};

}  // namespace stockade
