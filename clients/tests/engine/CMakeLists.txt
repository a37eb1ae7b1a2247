stockade_add_test(
  engine_test
  SOURCES butterfly_test.cpp calibration_test.cpp convolution_test.cpp designs_test.cpp digits_test.cpp
          economy_test.cpp overlap_test.cpp pipeline_test.cpp planner_test.cpp profiles_test.cpp
          strides_test.cpp sweep_test.cpp through_output_test.cpp tuning_test.cpp
  LIBRARIES stockade_calibration stockade_clients_engine)
target_compile_definitions(
  engine_test PRIVATE STOCKADE_WEIGHTS="${PROJECT_SOURCE_DIR}/library/plan/profiles/weights.hpp"
                      STOCKADE_TUNING_V1="${CMAKE_CURRENT_SOURCE_DIR}/tuning-v1.txt")
target_compile_options(engine_test PRIVATE -O0)

if(STOCKADE_PLATFORM STREQUAL "host")
  target_sources(engine_test PRIVATE race_test.cpp)
  set_property(SOURCE race_test.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON) # it defines STOCKADE_CHECKED
else()
  add_executable(stockade-kernel-resources linked_callbacks_test.cpp resources_test.cpp)
  if(STOCKADE_PLATFORM STREQUAL "amd")
    target_sources(stockade-kernel-resources PRIVATE amd_code_test.cpp)
    target_compile_definitions(stockade-kernel-resources
                               PRIVATE STOCKADE_HIP_PRELUDE="${CMAKE_CURRENT_SOURCE_DIR}/hip_prelude.h"
                                       STOCKADE_PRETENDED_DEVICE="$<TARGET_FILE:pretended_device>")
    add_library(pretended_device SHARED pretended_device.cpp)
    set_target_properties(pretended_device PROPERTIES OUTPUT_NAME amdhip64
                                                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(stockade-kernel-resources pretended_device)
  else()
    target_link_libraries(stockade-kernel-resources PRIVATE CUDA::nvrtc)
  endif()
  target_link_libraries(stockade-kernel-resources PRIVATE stockade_execute GTest::gtest_main)
  set_target_properties(stockade-kernel-resources
                        PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(stockade-kernel-resources DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       NO_PRETTY_VALUES PROPERTIES LABELS kernels)
endif()
