find_package(CLI11 REQUIRED)

# Unlike other clients, this one holds the engine itself: the C API cannot plan without a device.
add_executable(stockade-precompile main.cpp)
target_link_libraries(stockade-precompile PRIVATE stockade_bench stockade_clients_engine
                                                  CLI11::CLI11)
install(TARGETS stockade-precompile DESTINATION bin)

if(NOT ROCFFT_KERNEL_CACHE_ENABLE)
  return()
endif()

set(usual_amd gfx90a)
set(usual_nvidia sm_90)
set(usual_host cpu)
set(STOCKADE_KERNEL_CACHE_TARGETS ${usual_${STOCKADE_PLATFORM}} CACHE STRING
    "The devices of the system cache: each an architecture, then any options that describe it")
set(STOCKADE_KERNEL_CACHE_LIST ${CMAKE_CURRENT_SOURCE_DIR}/common-sizes.txt CACHE FILEPATH
    "The problems of the system cache")

# The library looks for this folder beside itself.
set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/stockade/kernels)
foreach(target IN LISTS STOCKADE_KERNEL_CACHE_TARGETS)
  separate_arguments(target UNIX_COMMAND ${target})
  list(APPEND commands COMMAND stockade-precompile ${STOCKADE_KERNEL_CACHE_LIST} --output ${folder}
       --arch ${target})
endforeach()
add_custom_command(
  OUTPUT system-cache.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder} ${commands}
  COMMAND ${CMAKE_COMMAND} -E touch system-cache.stamp
  DEPENDS stockade-precompile ${STOCKADE_KERNEL_CACHE_LIST} VERBATIM)
add_custom_target(system-cache ALL DEPENDS system-cache.stamp)
install(DIRECTORY ${folder} DESTINATION lib/stockade)
