#include "execute/work_memory.hpp"

#include <algorithm>
#include <thread>
#include <utility>
#include <vector>

#include "common/error.hpp"
#include "common/shared_values.hpp"
#include "platform/device_memory.hpp"

namespace stockade {

using platform::check;

// A sequence of executions that run one after another anyway. Handles of streams are reused, so
// lanes only decide who shares a block; its event keeps them right.
struct Lane {
  hipStream_t stream;
  std::thread::id thread;  // for hipStreamPerThread
  std::optional<uint64_t> capture;

  bool operator==(const Lane&) const = default;
};

// Memory, and the event that marks the end of its last use.
class OrderedMemory {
 public:
  explicit OrderedMemory(int64_t bytes) : memory_(bytes) {
    check(hipEventCreateWithFlags(&event_, hipEventDisableTiming), "creating an event");
  }
  ~OrderedMemory() {
    if (memory_.is_lost()) return;
    const platform::InContext in_context(platform::owner_of(data()));
    static_cast<void>(hipEventDestroy(event_));
  }
  OrderedMemory(const OrderedMemory&) = delete;
  OrderedMemory& operator=(const OrderedMemory&) = delete;

  [[nodiscard]] std::byte* data() const { return memory_.data(); }

  void begin_use(hipStream_t stream) const {
    if (used_) check(hipStreamWaitEvent(stream, event_, 0), "waiting for work memory");
  }

  // A stream that refuses the event has refused the kernels too.
  void end_use(hipStream_t stream) noexcept {
    if (hipEventRecord(event_, stream) == hipSuccess) {
      used_ = true;
    } else {
      static_cast<void>(hipGetLastError());
    }
  }

 private:
  DeviceMemory memory_;
  hipEvent_t event_ = nullptr;
  bool used_ = false;
};

// The pool's lock guards its fields. A lease holds `turn` instead, which also keeps the memory.
class WorkBlock {
 public:
  int64_t bytes = 0;
  std::unique_ptr<OrderedMemory> memory;  // null once the pool has taken it back
  std::optional<Lane> lane{};             // of its last use
  int users = 0;                          // the WorkMemory objects that have it
  std::mutex turn{};

  [[nodiscard]] bool is_captured() const { return lane && lane->capture; }
};

class WorkPool {
 public:
  using Block = std::shared_ptr<WorkBlock>;

  std::mutex mutex;  // held for everything below

  // The block for a user that has `own`, which may be null. No lane suits every uncaptured block.
  Block choose(const Block& own, int64_t bytes, const std::optional<Lane>& lane) {
    const bool captured = lane && lane->capture;
    const auto suits = [&](const WorkBlock& block) {
      return lane ? block.lane == lane || (!block.lane && !captured) : !block.is_captured();
    };
    const bool has_own = own && own->memory;
    if (has_own && (suits(*own) || (!captured && own->users == 1))) return own;

    // A small user must not keep a large block from going.
    const int64_t most = std::max(4 * bytes, int64_t{1} << 20);
    for (const Block& block : blocks()) {
      if (suits(*block) && block->bytes >= bytes && block->bytes <= most) return block;
    }
    if (has_own && captured && !own->lane) return add(own->bytes, std::move(own->memory));
    try {
      return add(bytes, std::make_unique<OrderedMemory>(bytes));
    } catch (const Error& error) {
      if (error.fault() != Fault::out_of_memory) throw;
      for (const Block& block : blocks()) {
        if (!captured && !block->is_captured() && block->bytes >= bytes) return block;
      }
      if (!take_back_memory()) throw;
      return add(bytes, std::make_unique<OrderedMemory>(bytes));
    }
  }

 private:
  std::vector<Block> blocks() {
    std::vector<Block> live;
    std::erase_if(blocks_, [](const auto& block) { return block.expired(); });
    for (const auto& known : blocks_) {
      Block block = known.lock();
      if (block && block->memory) live.push_back(std::move(block));
    }
    return live;
  }

  Block add(int64_t bytes, std::unique_ptr<OrderedMemory> memory) {
    auto block = std::make_shared<WorkBlock>(bytes, std::move(memory));
    blocks_.push_back(block);
    return block;
  }

  // Frees all that no graph holds, and tells whether there was any. Its users choose again.
  bool take_back_memory() {
    bool freed = false;
    for (const Block& block : blocks()) {
      if (block->is_captured()) continue;
      const std::lock_guard turn(block->turn);
      block->memory.reset();
      freed = true;
    }
    return freed;
  }

  std::vector<std::weak_ptr<WorkBlock>> blocks_;
};

WorkLease::WorkLease(std::shared_ptr<WorkBlock> block, std::unique_lock<std::mutex> turn,
                     hipStream_t stream)
    : block_(std::move(block)), turn_(std::move(turn)), stream_(stream) {
  block_->memory->begin_use(stream);
}

WorkLease::~WorkLease() { block_->memory->end_use(stream_); }

std::byte* WorkLease::data() const { return block_->memory->data(); }

WorkMemory::WorkMemory(int64_t bytes, Use use)
    : bytes_(bytes), use_(use), context_(current_context().id) {
  static auto& pools = *new SharedValues<std::pair<uint64_t, Use>, WorkPool>(0);
  pool_ = std::const_pointer_cast<WorkPool>(
      pools.get({context_, use}, [] { return std::make_shared<WorkPool>(); }));
}

WorkMemory::~WorkMemory() {
  const std::lock_guard lock(pool_->mutex);
  if (block_) --block_->users;
}

void WorkMemory::take(std::shared_ptr<WorkBlock> block) {
  ++block->users;
  if (block_) --block_->users;
  block_ = std::move(block);
}

void WorkMemory::reserve() {
  const std::lock_guard lock(pool_->mutex);
  take(pool_->choose(block_, bytes_, std::nullopt));
}

WorkLease WorkMemory::lease(hipStream_t stream, std::optional<uint64_t> capture) {
  const Lane lane{stream,
                  stream == hipStreamPerThread ? std::this_thread::get_id() : std::thread::id(),
                  capture};
  for (;;) {
    std::unique_lock pool_lock(pool_->mutex);
    std::shared_ptr<WorkBlock> block = pool_->choose(
        block_, bytes_, use_ == Use::spare && !capture ? std::nullopt : std::optional(lane));
    block->lane = lane;
    if (!capture) take(block);
    pool_lock.unlock();
    if (capture) platform::keep_with_graph(stream, block);
    std::unique_lock turn(block->turn);
    if (block->memory) return {std::move(block), std::move(turn), stream};
  }
}

}  // namespace stockade
