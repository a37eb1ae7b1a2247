add_library(
  stockade_plan STATIC
  contest.cpp
  device_limits.cpp
  factors.cpp
  generic/design.cpp
  generic/script.cpp
  node.cpp
  pass.cpp
  planner.cpp
  print.cpp
  problem.cpp
  strategies/bluestein.cpp
  strategies/chunks.cpp
  strategies/cooley_tukey.cpp
  strategies/detour.cpp
  strategies/digit_passes.cpp
  strategies/halves.cpp
  strategies/intermediate.cpp
  strategies/one_kernel.cpp
  strategies/pipeline.cpp
  strategies/separable.cpp
  strategies/through_output.cpp
  tile/access.cpp
  tile/design.cpp
  tile/ends.cpp
  tile/estimate.cpp
  tile/layout.cpp
  tile/phase.cpp
  tile/pipeline.cpp
  tile/recipe.cpp
  tile/search.cpp
  tile/steps.cpp
  tile/tiles.cpp
  tile/workload.cpp
  tuning.cpp)
set_target_properties(stockade_plan PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(stockade_plan PUBLIC stockade_options)
