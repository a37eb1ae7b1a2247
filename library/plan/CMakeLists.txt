add_library(
  stockade_plan STATIC
  contest.cpp
  factors.cpp
  node.cpp
  planner.cpp
  print.cpp
  cost/cpu.cpp
  cost/demand.cpp
  cost/estimate.cpp
  cost/occupancy.cpp
  cost/workload.cpp
  emit/arguments.cpp
  emit/emit.cpp
  emit/lanes.cpp
  emit/script.cpp
  emit/script_items.cpp
  emit/specialized.cpp
  emit/step_names.cpp
  kernel/access.cpp
  kernel/design.cpp
  kernel/image.cpp
  kernel/pass.cpp
  kernel/pipeline.cpp
  kernel/r2r.cpp
  kernel/shared_layout.cpp
  kernel/steps.cpp
  methods/bluestein.cpp
  methods/direct.cpp
  methods/methods.cpp
  methods/rader.cpp
  methods/stockham.cpp
  profiles/profiles.cpp
  strategies/axis_by_axis.cpp
  strategies/bluestein.cpp
  strategies/chunks.cpp
  strategies/convolution.cpp
  strategies/cooley_tukey.cpp
  strategies/detour.cpp
  strategies/digit_passes.cpp
  strategies/halves.cpp
  strategies/intermediate.cpp
  strategies/mixed.cpp
  strategies/one_kernel.cpp
  strategies/overlap_save.cpp
  strategies/pipeline.cpp
  strategies/separable.cpp
  strategies/through_output.cpp
  strategies/transpose.cpp
  tile/built_in.cpp
  tile/built_in_design.cpp
  tile/cpu_design.cpp
  tile/search.cpp
  tile/short_transforms.cpp)
set_target_properties(stockade_plan PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Its matrices must have the bits of those that compilers work out for the kernels.
target_compile_options(stockade_plan PRIVATE -ffp-contract=off)
target_link_libraries(stockade_plan PUBLIC stockade_problem)
