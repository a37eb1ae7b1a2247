# Stockade's stand-in for ROCm's module FindHIP. It finds the hip package beside it.

find_package(hip CONFIG QUIET PATHS "${CMAKE_CURRENT_LIST_DIR}" NO_DEFAULT_PATH)
get_filename_component(HIP_ROOT_DIR "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
foreach(_hip_name VERSION VERSION_MAJOR VERSION_MINOR VERSION_PATCH)
  set(HIP_${_hip_name} ${hip_${_hip_name}})
endforeach()
set(HIP_VERSION_STRING ${hip_VERSION})

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(HIP REQUIRED_VARS HIP_INCLUDE_DIR VERSION_VAR HIP_VERSION)
