if(NOT TARGET cufft12)
  return()
endif()

stockade_add_test(cufft_tests SOURCES descriptors_test.cpp exports_test.cpp results_test.cpp statuses_test.cpp
                  LIBRARIES stockade_api_test_helpers)
target_compile_options(cufft_tests PRIVATE -O0)
add_dependencies(cufft_tests cufft11 cufft12)

add_executable(forking_program forking_program.cpp)
target_link_libraries(forking_program PRIVATE stockade_options Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(forking_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME Cufft.ForkWaitsForCallsWithoutStalling COMMAND forking_program $<TARGET_FILE:cufft12>)

find_path(CUFFT_INCLUDE_DIR cufftXt.h HINTS ${CUDAToolkit_INCLUDE_DIRS} /usr/local/cuda/include)
target_compile_definitions(cufft_tests PRIVATE CUFFT_INCLUDE_DIR="${CUFFT_INCLUDE_DIR}")
if(STOCKADE_PLATFORM STREQUAL "nvidia")
  target_sources(cufft_tests PRIVATE callbacks_test.cpp)
  target_link_libraries(cufft_tests PRIVATE CUDA::nvrtc)
  # The expected statuses are those of the cuFFT of CUDA 13.
  if(TARGET CUDA::cufft AND CUDAToolkit_VERSION_MAJOR EQUAL 13)
    target_compile_definitions(cufft_tests PRIVATE REAL_CUFFT="$<TARGET_FILE:CUDA::cufft>")
  endif()
endif()
