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
    int time;  // 0 for no access
  };

  // Of the two parts of a slot.
  struct History {
    Access write[2];
    Access read[2];
  };

  struct Parts {
    int first;
    int last;
  };

  RaceDetector(History* history, int blocks, int slots)
      : history_(history), blocks_(blocks), slots_(slots) {}

  [[nodiscard]] bool is_on() const { return history_ != nullptr; }

  bool allows_read(Who who, int slot, Parts parts = {0, 1}) {
    if (slot < 0 || slot >= slots_) return fail("a read outside shared memory");
    History& history = history_[who.block * slots_ + slot];
    for (int part = parts.first; part <= parts.last; ++part) {
      if (races(history.write[part], who))
        return fail("a race: a read with no barrier after a write");
      history.read[part] = {races(history.read[part], who) ? Who{who.block, several_threads} : who,
                            time_};
    }
    return true;
  }

  bool allows_write(Who who, int block, int slot, Parts parts = {0, 1}) {
    if (slot < 0 || slot >= slots_ || block < 0 || block >= blocks_) {
      return fail("a write outside shared memory");
    }
    if (block != who.block && !exchanging_) return fail("a race: a write to a block not on offer");
    History& history = history_[block * slots_ + slot];
    for (int part = parts.first; part <= parts.last; ++part) {
      if (races(history.write[part], who))
        return fail("a race: two writes with no barrier between");
      if (races(history.read[part], who))
        return fail("a race: a write with no barrier after a read");
      history.write[part] = {who, time_};
    }
    return true;
  }

  void sync_block() { block_horizon_ = ++time_; }

  // What threads do between their offer and the wait for all offers is ordered by neither.
  void offer_slots() { offered_ = ++time_; }
  void await_offers() {
    block_horizon_ = cluster_horizon_ = offered_;
    exchanging_ = true;
  }

  void count_sent(int block) {
    if (block >= 0 && block < blocks_) ++sent_[block];
  }
  void await_values(int block, int expected) {
    if (sent_[block] != expected) fail("an exchange that waits for other values than are sent");
    sent_[block] = 0;
    block_horizon_ = cluster_horizon_ = ++time_;
    exchanging_ = false;
  }

  [[nodiscard]] const char* fault() const { return fault_; }

 private:
  static constexpr int several_threads = -1;
  static constexpr int most_blocks = 16;

  [[nodiscard]] bool races(const Access& earlier, Who who) const {
    if (earlier.who.block != who.block) return earlier.time >= cluster_horizon_;
    return earlier.who.thread != who.thread && earlier.time >= block_horizon_;
  }

  bool fail(const char* fault) {
    if (fault_ == nullptr) fault_ = fault;
    return false;
  }

  History* history_;
  int blocks_;
  int slots_;
  int time_ = 1;
  // Accesses before these times are over, for the other threads of the block and of the cluster.
  int block_horizon_ = 1;
  int cluster_horizon_ = 1;
  int offered_ = 1;
  bool exchanging_ = false;
  int sent_[most_blocks] = {};
  const char* fault_ = nullptr;
};

}  // namespace stockade::kernels
