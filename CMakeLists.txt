cmake_minimum_required(VERSION 3.25...4.4)
project(
  Stockade
  VERSION 0.1.0
  DESCRIPTION "GPU FFT library with the rocFFT and hipFFT interfaces"
  LANGUAGES C CXX)

include(cmake/options.cmake)
include(cmake/platform.cmake)
include(cmake/device_sources.cmake)

foreach(folder kernels library/common library/plan library/platform library/compile library/execute
               library/rocfft library/hipfft)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  if(BUILD_TESTING)
    enable_testing()
  endif()
  if(BUILD_CLIENTS_BENCH OR BUILD_TESTING)
    add_subdirectory(clients/common)
  endif()
  if(BUILD_CLIENTS_BENCH AND EXISTS ${PROJECT_SOURCE_DIR}/clients/bench/CMakeLists.txt)
    add_subdirectory(clients/bench)
  endif()
  if(BUILD_TESTING)
    add_subdirectory(clients/tests)
  endif()
endif()
