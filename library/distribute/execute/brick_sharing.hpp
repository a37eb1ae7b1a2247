// What to do when the buffers that an execution gives for its bricks share memory.
#pragma once

#include <list>
#include <map>
#include <vector>

#include "distribute/execute/workspace.hpp"
#include "distribute/plan/field.hpp"

namespace stockade::distribute {

class BrickSharing {
 public:
  // `mine` is valid, and has the bricks of this process.
  explicit BrickSharing(const FieldProblem& mine);

  // Puts a copy in the place of each input that an output would overwrite against the plan, and
  // drops the work buffers that lie in any brick. The copies must outlast the transform. Throws if
  // two outputs overlap or, in place, an output overlaps an input other than its own.
  [[nodiscard]] std::list<DeviceMemory> separate(FieldExecution& execution,
                                                 const std::map<int, int64_t>& work_bytes) const;

 private:
  struct Plane {
    int buffer;
    std::byte* Buffer::*pointer;
    int device;
    Footprint footprint;

    [[nodiscard]] std::byte*& in(std::vector<Buffer>& buffers) const {
      return buffers[buffer].*pointer;
    }
  };

  static std::vector<Plane> planes_of(const Field& field, const Storage& storage,
                                      int64_t element_bytes);
  [[nodiscard]] bool is_overwritten(const Plane& input, FieldExecution& execution) const;

  bool in_place_;
  std::vector<Plane> inputs_;
  std::vector<Plane> outputs_;
};

}  // namespace stockade::distribute
