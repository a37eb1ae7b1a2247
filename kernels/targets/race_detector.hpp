// The host runs threads one after another, which would hide a missing barrier. In checked mode
// this remembers who last touched each slot of shared memory, and when.
#pragma once

namespace stockade::kernels {

class RaceDetector {
 public:
  struct Who {
    int block;
    int thread;
  };

  struct Access {
    Who who;
    int block_barriers;  // passed before it, counting from 1; 0 for no access
    int cluster_barriers;
  };

  struct History {
    Access write;
    Access read;
  };

  RaceDetector(History* history, int blocks, int slots)
      : history_(history), blocks_(blocks), slots_(slots) {}

  bool allows_read(Who who, int slot) {
    if (slot < 0 || slot >= slots_) return fail("a read outside shared memory");
    History& history = history_[who.block * slots_ + slot];
    if (races(history.write, who)) return fail("a race: a read with no barrier after a write");
    history.read = now(races(history.read, who) ? Who{who.block, several_threads} : who);
    return true;
  }

  bool allows_write(Who who, int block, int slot) {
    if (slot < 0 || slot >= slots_ || block < 0 || block >= blocks_) {
      return fail("a write outside shared memory");
    }
    if (block != who.block && cluster_barriers_ == 1) {
      return fail("a race: a write to a block that may not have started");
    }
    History& history = history_[block * slots_ + slot];
    if (races(history.write, who)) return fail("a race: two writes with no barrier between");
    if (races(history.read, who)) return fail("a race: a write with no barrier after a read");
    history.write = now(who);
    return true;
  }

  void sync_block() { ++block_barriers_; }
  void sync_cluster() {
    ++block_barriers_;
    ++cluster_barriers_;
  }
  [[nodiscard]] const char* fault() const { return fault_; }

 private:
  static constexpr int several_threads = -1;

  [[nodiscard]] Access now(Who who) const { return {who, block_barriers_, cluster_barriers_}; }

  [[nodiscard]] bool races(const Access& earlier, Who who) const {
    if (earlier.who.block != who.block) return earlier.cluster_barriers == cluster_barriers_;
    return earlier.who.thread != who.thread && earlier.block_barriers == block_barriers_;
  }

  bool fail(const char* fault) {
    if (fault_ == nullptr) fault_ = fault;
    return false;
  }

  History* history_;
  int blocks_;
  int slots_;
  int block_barriers_ = 1;
  int cluster_barriers_ = 1;
  const char* fault_ = nullptr;
};

}  // namespace stockade::kernels
