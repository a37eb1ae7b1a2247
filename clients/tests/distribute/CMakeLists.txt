# These tests spend their time in the library, so optimising them would only slow the build.
add_compile_options(-O0)

add_library(stockade_distribute_cases STATIC cases.cpp check.cpp)
target_link_libraries(stockade_distribute_cases PUBLIC stockade_api_test_helpers)

stockade_add_test(
  distribute_tests
  SOURCES descriptors_test.cpp fields_test.cpp order_test.cpp route_test.cpp
  LIBRARIES stockade_distribute_cases stockade_distribute_plan)
if(STOCKADE_PLATFORM STREQUAL "host")
  target_sources(distribute_tests PRIVATE host_devices_test.cpp)
endif()

if(ROCFFT_MPI_ENABLE)
  include(${PROJECT_SOURCE_DIR}/cmake/mpi_test.cmake)
  add_executable(mpi_tests mpi_test.cpp)
  target_link_libraries(mpi_tests PRIVATE stockade_distribute_cases MPI::MPI_CXX)
  set_target_properties(mpi_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  stockade_add_mpi_test(Mpi.Ranks2 2 mpi_tests --gtest_filter=-Long*:Huge*)
  stockade_add_mpi_test(Mpi.Ranks3 3 mpi_tests --gtest_filter=Ranks.Random*:Ranks.Planning*)
  stockade_add_mpi_test(Mpi.Ranks4 4 mpi_tests
                        --gtest_filter=Ranks.Random*:Ranks.Execution*:Ranks.Pencils*)
  stockade_add_mpi_test(LongMpi.Ranks2 2 mpi_tests --gtest_filter=Long*:Huge*)
  stockade_add_mpi_test(LongMpi.Ranks3 3 mpi_tests --gtest_filter=-Huge*)
  stockade_add_mpi_test(LongMpi.Ranks4 4 mpi_tests --gtest_filter=-Huge*)
  set_tests_properties(LongMpi.Ranks2 LongMpi.Ranks3 LongMpi.Ranks4 PROPERTIES LABELS long
                                                                               TIMEOUT 7200)
endif()
