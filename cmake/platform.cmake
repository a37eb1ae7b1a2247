# Resolves STOCKADE_PLATFORM to amd, nvidia or host, and defines `hip::host` and `hip::device`.

set(rocm_hints $ENV{ROCM_PATH} /opt/rocm)

if(STOCKADE_PLATFORM STREQUAL "auto")
  if(EXISTS /dev/kfd)
    find_package(hip CONFIG QUIET GLOBAL PATHS ${rocm_hints})
  endif()
  if(EXISTS /dev/nvidiactl)
    find_package(CUDAToolkit QUIET)
  endif()
  if(EXISTS /dev/kfd AND hip_FOUND)
    set(STOCKADE_PLATFORM amd)
  elseif(EXISTS /dev/nvidiactl AND CUDAToolkit_FOUND)
    set(STOCKADE_PLATFORM nvidia)
  else()
    message(STATUS "Stockade found no GPU with its toolkit (ROCm or CUDA): it will use the CPU")
    set(STOCKADE_PLATFORM host)
  endif()
endif()
message(STATUS "Stockade platform: ${STOCKADE_PLATFORM}")

# Our hip/ headers: those of this platform, and those that nvidia and host share.
function(add_hip_headers)
  add_library(stockade_hip INTERFACE)
  add_library(hip::host ALIAS stockade_hip)
  set_target_properties(stockade_hip PROPERTIES EXPORT_NAME host)
  target_include_directories(
    stockade_hip SYSTEM
    INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/library/platform/${STOCKADE_PLATFORM}>
              $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/library/platform>)
  add_library(stockade_hip_device INTERFACE)
  add_library(hip::device ALIAS stockade_hip_device)
  set_target_properties(stockade_hip_device PROPERTIES EXPORT_NAME device)
  target_link_libraries(stockade_hip_device INTERFACE stockade_hip)
endfunction()

if(STOCKADE_PLATFORM STREQUAL "amd")
  find_package(hip CONFIG REQUIRED GLOBAL PATHS ${rocm_hints})
elseif(STOCKADE_PLATFORM STREQUAL "nvidia")
  find_package(CUDAToolkit REQUIRED GLOBAL)
  if(CUDAToolkit_VERSION VERSION_LESS 12.4)
    message(FATAL_ERROR "Stockade needs CUDA 12.4 or newer, but found ${CUDAToolkit_VERSION}.")
  endif()
  add_hip_headers()
  add_subdirectory(library/platform/nvidia/symbols)
  # Each copy of the static runtime keeps its own last error, so ours never disturbs the
  # application's. Streams, memory and the current device belong to the driver and are shared.
  target_link_libraries(stockade_hip INTERFACE stockade_hip_symbols CUDA::cudart_static)
  # NVRTC opens its builtins library by name. That search follows our RPATH, but not a RUNPATH.
  target_link_options(stockade_options INTERFACE LINKER:--disable-new-dtags)
elseif(STOCKADE_PLATFORM STREQUAL "host")
  add_hip_headers()
  add_subdirectory(library/platform/host/runtime)
  target_link_libraries(stockade_hip INTERFACE stockade_host_runtime)
else()
  message(FATAL_ERROR "STOCKADE_PLATFORM must be auto, amd, nvidia or host: '${STOCKADE_PLATFORM}'")
endif()

string(TOUPPER STOCKADE_PLATFORM_${STOCKADE_PLATFORM} platform_macro)
target_compile_definitions(stockade_options INTERFACE ${platform_macro})
