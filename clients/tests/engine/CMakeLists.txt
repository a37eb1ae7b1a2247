if(NOT STOCKADE_PLATFORM STREQUAL "host")
  add_executable(stockade-kernel-resources resources_test.cpp)
  target_link_libraries(stockade-kernel-resources PRIVATE stockade_compile GTest::gtest_main)
  set_target_properties(stockade-kernel-resources
                        PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(stockade-kernel-resources DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       NO_PRETTY_VALUES PROPERTIES LABELS kernels)
endif()
