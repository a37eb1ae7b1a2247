# Contexts and device memory, which the interfaces outside librocfft need too.
add_library(stockade_runtime STATIC check.cpp device_memory.cpp ${STOCKADE_PLATFORM}/context.cpp
                                    ${STOCKADE_PLATFORM}/memory_kind.cpp)
target_link_libraries(stockade_runtime PUBLIC stockade_common hip::host)

add_library(
  stockade_platform STATIC platform.cpp ${STOCKADE_PLATFORM}/capture.cpp ${STOCKADE_PLATFORM}/compiler.cpp
                           ${STOCKADE_PLATFORM}/device.cpp ${STOCKADE_PLATFORM}/module.cpp)
set_target_properties(stockade_platform stockade_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
find_package(Threads REQUIRED GLOBAL)
target_link_libraries(stockade_platform PUBLIC stockade_plan stockade_runtime Threads::Threads)

if(STOCKADE_PLATFORM STREQUAL "nvidia")
  target_sources(stockade_runtime PRIVATE nvidia/driver.cpp)
  target_link_libraries(stockade_runtime PRIVATE ${CMAKE_DL_LIBS})
  target_sources(stockade_platform PRIVATE graph_share.cpp nvidia/loaded_kernel.cpp)
  include(nvidia/probe.cmake)
  # CMake 3.25 has no target for nvJitLink.
  find_library(STOCKADE_NVJITLINK nvJitLink HINTS ${CUDAToolkit_LIBRARY_DIR} REQUIRED)
  target_link_libraries(stockade_platform PRIVATE CUDA::nvrtc ${STOCKADE_NVJITLINK} ${CMAKE_DL_LIBS})
elseif(STOCKADE_PLATFORM STREQUAL "amd")
  target_sources(stockade_platform PRIVATE amd/linker.cpp graph_share.cpp)
  # Before ROCm 5.3, hiprtc was part of libamdhip64.
  find_library(STOCKADE_HIPRTC NAMES hiprtc amdhip64 HINTS ${hip_LIB_INSTALL_DIR} REQUIRED)
  target_link_libraries(stockade_platform PRIVATE ${STOCKADE_HIPRTC} ${CMAKE_DL_LIBS})
else()
  target_sources(stockade_platform PRIVATE host/built_in.cpp host/instruction_set.cpp host/workers.cpp)
  include(host/lanes.cmake)
  find_package(OpenMP REQUIRED COMPONENTS CXX GLOBAL)
  set_property(SOURCE host/built_in.cpp PROPERTY COMPILE_OPTIONS -O2 -fno-strict-aliasing
               -ffp-contract=off -DSTOCKADE_CHECKED=true)
  target_link_libraries(stockade_platform PRIVATE ${CMAKE_DL_LIBS} OpenMP::OpenMP_CXX)
  target_compile_definitions(stockade_platform
                             PRIVATE STOCKADE_BUILD_COMPILER="${CMAKE_CXX_COMPILER}")
  if(STOCKADE_SANITIZE)
    target_compile_options(stockade_platform PRIVATE -fno-sanitize-address-use-after-scope)
    target_compile_definitions(stockade_platform PRIVATE STOCKADE_SANITIZE="${STOCKADE_SANITIZE}")
  endif()
endif()
