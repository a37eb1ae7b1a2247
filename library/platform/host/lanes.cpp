// Compiled once for each instruction set, which STOCKADE_LANE_CODE names.
#include "platform/host/lanes.hpp"

#include "kernels/lanes/blocks.hpp"
#include "kernels/lanes/built_in.hpp"

namespace stockade::platform {

template <class Vector>
constexpr LaneCode::Functions functions{kernels::run_clusters<kernels::BuiltInLanes<Vector>>,
                                        kernels::run_blocks<Vector>};

const LaneCode STOCKADE_LANE_CODE{functions<kernels::Floats>, functions<kernels::Doubles>};

}  // namespace stockade::platform
