# With ROCm, linking hip::device lets a target's C++ sources hold kernels. Here only nvcc can compile
# those, so once the project has been read they are given the language HIP. Other sources stay with
# the C++ compiler and its flags.

include_guard(GLOBAL)
cmake_policy(VERSION 3.28...4.4)

function(_stockade_links_hip_device target result)
  get_property(pending TARGET ${target} PROPERTY LINK_LIBRARIES)
  set(seen "")
  while(NOT "${pending}" STREQUAL "" AND NOT "hip::device" IN_LIST pending)
    list(POP_FRONT pending library)
    if(TARGET "${library}" AND NOT library IN_LIST seen)
      list(APPEND seen ${library})
      get_property(inherited TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND pending ${inherited})
    endif()
    list(TRANSFORM pending REPLACE "^\\$<BUILD_INTERFACE:([^<>]+)>$" "\\1")
  endwhile()
  string(COMPARE NOTEQUAL "${pending}" "" found)
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# The sources were written for the target's C++ standard, which CMake does not apply to HIP.
function(_stockade_copy_cxx_standard target)
  get_property(features TARGET ${target} PROPERTY COMPILE_FEATURES)
  get_property(standard TARGET ${target} PROPERTY CXX_STANDARD)
  list(APPEND features cxx_std_${standard})
  list(FILTER features INCLUDE REGEX "^cxx_std_[0-9]")
  list(TRANSFORM features REPLACE "^cxx" hip)
  set_property(TARGET ${target} APPEND PROPERTY COMPILE_FEATURES ${features})
endfunction()

function(_stockade_move_kernels_of_target target folder)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.(cpp|cxx|cc)$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
    if(NOT EXISTS "${source}") # it is generated
      continue()
    endif()
    file(STRINGS "${source}" device_code LIMIT_COUNT 1
         REGEX "__global__|__device__|<<<|hipLaunchKernelGGL")
    if(NOT "${device_code}" STREQUAL "")
      set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY LANGUAGE HIP)
      _stockade_copy_cxx_standard(${target})
    endif()
  endforeach()
endfunction()

function(_stockade_move_kernels_to_hip folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  get_directory_property(has_hip DIRECTORY "${folder}" DEFINITION CMAKE_HIP_COMPILER_LOADED)
  if(has_hip)
    foreach(target IN LISTS targets)
      _stockade_links_hip_device(${target} linked)
      if(linked)
        _stockade_move_kernels_of_target(${target} "${folder}")
      endif()
    endforeach()
  endif()
  get_property(subfolders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    _stockade_move_kernels_to_hip("${subfolder}")
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _stockade_move_kernels_to_hip
               "${CMAKE_SOURCE_DIR}")
