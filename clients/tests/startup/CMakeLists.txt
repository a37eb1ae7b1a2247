stockade_add_test(
  startup_test
  SOURCES archive_test.cpp background_test.cpp cache_folder_test.cpp cache_test.cpp generic_test.cpp
          measured_test.cpp planning_test.cpp precompile_test.cpp sandbox.cpp tune_test.cpp
  LIBRARIES stockade_api_test_helpers stockade_clients_engine)
target_compile_options(startup_test PRIVATE -O0)
target_compile_definitions(startup_test PRIVATE STOCKADE_BUILD_COMPILER="${CMAKE_CXX_COMPILER}")
add_executable(short_program ${PROJECT_SOURCE_DIR}/clients/samples/tone.c)
target_link_libraries(short_program PRIVATE stockade_options hip::hipfft m)
set_target_properties(short_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(startup_test rocfft-bench short_program stockade-precompile stockade-tune)

if(STOCKADE_PLATFORM STREQUAL "host")
  target_sources(startup_test PRIVATE surroundings_test.cpp vectors_test.cpp workers_test.cpp)
  add_executable(privileged_plan privileged_plan.c)
  target_link_libraries(privileged_plan PRIVATE roc::rocfft hip::host stockade_options)
  # The loader follows no $ORIGIN in a privileged program.
  target_link_options(privileged_plan PRIVATE LINKER:--no-as-needed)
  set_target_properties(privileged_plan PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
                                                   BUILD_RPATH_USE_ORIGIN OFF)

  add_executable(unloading_host unloading_host.c)
  target_link_libraries(unloading_host PRIVATE stockade_options ${CMAKE_DL_LIBS})
  target_include_directories(unloading_host SYSTEM PRIVATE $<TARGET_PROPERTY:hipfft,INTERFACE_INCLUDE_DIRECTORIES>)
  set_target_properties(unloading_host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(startup_test privileged_plan unloading_host)
endif()

# Tests that other folders hold, once more with the generic kernels.
add_test(NAME Generic.AccuracySuite COMMAND accuracy_test
         --gtest_filter=-Long*:Huge*:SeveralPasses*:*Amd*:InChunks*:*BatchEntries*:*Scale*:*Axes*)
add_test(NAME Generic.Callbacks COMMAND api_tests --gtest_filter=Callback*)
add_test(NAME LongGeneric.AccuracySuite COMMAND accuracy_test --gtest_filter=-Huge*)
set_tests_properties(LongGeneric.AccuracySuite PROPERTIES LABELS long)
set_tests_properties(
  Generic.AccuracySuite Generic.Callbacks LongGeneric.AccuracySuite
  PROPERTIES ENVIRONMENT "STOCKADE_KERNELS=generic;STOCKADE_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache")
