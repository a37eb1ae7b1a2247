# Somebody else's project for ROCm, which finds HIP with the module. It knows nothing of Stockade.
cmake_minimum_required(VERSION 3.16)
project(HipModule CXX)

find_package(HIP 5.0 MODULE REQUIRED)
find_package(hipfft REQUIRED)
if(NOT (EXISTS ${HIP_ROOT_DIR}/include/hip/hip_runtime.h AND HIP_VERSION_MAJOR GREATER_EQUAL 5
        AND HIP_PLATFORM STREQUAL "amd"))
  message(FATAL_ERROR "A variable that starts with HIP_ is wrong")
endif()

add_executable(program main.cpp)
target_compile_options(program PRIVATE -Wall -Wextra -Werror)
target_link_libraries(program PRIVATE hip::hipfft hip::device)
