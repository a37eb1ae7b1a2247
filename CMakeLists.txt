cmake_minimum_required(VERSION 3.25...4.4)
project(
  Stockade
  VERSION 0.1.0
  DESCRIPTION "GPU FFT library with the rocFFT and hipFFT interfaces"
  LANGUAGES C CXX)

include(cmake/options.cmake)
include(cmake/platform.cmake)
include(cmake/device_sources.cmake)

add_subdirectory(kernels)
add_subdirectory(library/common)
add_subdirectory(library/plan)
add_subdirectory(library/platform)
add_subdirectory(library/compile)
add_subdirectory(library/execute)
add_subdirectory(library/rocfft)
add_subdirectory(library/hipfft)
include(cmake/install.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

if(BUILD_TESTING)
  enable_testing()
endif()
if(BUILD_CLIENTS_BENCH OR BUILD_TESTING)
  add_subdirectory(clients/common)
endif()
if(BUILD_CLIENTS_BENCH)
  add_subdirectory(clients/bench)
  add_subdirectory(clients/precompile)
elseif(ROCFFT_KERNEL_CACHE_ENABLE)
  message(FATAL_ERROR "ROCFFT_KERNEL_CACHE_ENABLE needs BUILD_CLIENTS_BENCH")
endif()
if(BUILD_CLIENTS_SAMPLES)
  add_subdirectory(clients/samples)
endif()
if(BUILD_TESTING)
  add_subdirectory(clients/tests)
endif()
include(cmake/package.cmake)
