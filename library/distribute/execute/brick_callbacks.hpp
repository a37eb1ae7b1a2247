// Callbacks on bricks. A transform reads and writes a brick in pieces, with copies and messages, so
// each brick that has a callback is copied through it to or from memory of the plan's.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "distribute/execute/workspace.hpp"
#include "distribute/plan/field.hpp"
#include "execute/plan.hpp"

namespace stockade::distribute {

class BrickCallbacks {
 public:
  // `mine` is valid, and has the bricks of this process.
  BrickCallbacks(FieldProblem mine, InlinedCallbacks inlined);

  // Runs the load callbacks, and puts the plan's memory in the place of the buffers that it stands
  // for.
  void load(FieldExecution& execution);

  // After the transform, with the buffers that the execution had at first.
  void store(const FieldExecution& execution);

 private:
  [[nodiscard]] bool has_callback(End end, const FieldExecution& execution) const;
  [[nodiscard]] bool is_replaced(End end, const FieldExecution& execution) const;
  [[nodiscard]] const Field& field(End end) const;
  Buffer stand_in(End end, const Brick& brick);
  const Plan& copier(End end, const Brick& brick);
  void copy(End end, const FieldExecution& execution);

  FieldProblem problem_;
  InlinedCallbacks inlined_;
  // By end and buffer. In place, both ends have the memory of the load.
  std::map<std::pair<End, int>, DeviceMemory> memory_;
  std::map<std::pair<End, int>, Plan> copiers_;
};

}  // namespace stockade::distribute
