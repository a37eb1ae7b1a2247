# stockade_device_sources(<target> [RELOCATABLE] <source>...)
#
# Adds C++ sources that hold __global__ or __device__ code to a client, with the target's include
# folders and definitions. RELOCATABLE is for code that hands the library a callback, and may be
# given once per target. Call it from the folder that defines the target.
#
# The compilers run as custom commands: CMake 3.25 cannot enable HIP with Debian's packages, and
# does not know nvcc's flag for C++20.

if(STOCKADE_PLATFORM STREQUAL "nvidia")
  if(EXISTS /dev/nvidiactl)
    set(default_architecture native)
  else()
    set(default_architecture sm_90)
  endif()
elseif(STOCKADE_PLATFORM STREQUAL "amd" AND NOT EXISTS /dev/kfd)
  set(default_architecture gfx90a)
endif()
set(STOCKADE_CLIENT_ARCHITECTURE "${default_architecture}"
    CACHE STRING "The GPU that the device code of rocfft-bench, samples and tests is compiled for")

function(stockade_device_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg RELOCATABLE "" "")
  if(STOCKADE_PLATFORM STREQUAL "host")
    target_sources(${target} PRIVATE ${arg_UNPARSED_ARGUMENTS})
    return()
  endif()

  if(STOCKADE_PLATFORM STREQUAL "nvidia")
    set(compiler ${CUDAToolkit_NVCC_EXECUTABLE} -ccbin ${CMAKE_CXX_COMPILER} -Xcompiler=-fPIC
                 -arch=${STOCKADE_CLIENT_ARCHITECTURE})
    set(flags -x cu --expt-relaxed-constexpr --extended-lambda -Xcompiler=-Wall,-Wextra
              $<$<BOOL:${STOCKADE_WERROR}>:-Werror=all-warnings>
              $<$<BOOL:${arg_RELOCATABLE}>:-rdc=true>)
  else()
    set(compiler ${CMAKE_COMMAND} -E env HIP_PLATFORM=amd ${hip_HIPCC_EXECUTABLE} -fPIC)
    if(STOCKADE_CLIENT_ARCHITECTURE)
      list(APPEND compiler --offload-arch=${STOCKADE_CLIENT_ARCHITECTURE})
    endif()
    set(flags -x hip -Wall -Wextra $<$<BOOL:${STOCKADE_WERROR}>:-Werror>
              $<$<BOOL:${arg_RELOCATABLE}>:-fgpu-rdc>)
  endif()
  # Naming /usr/include would put it ahead of the compiler's own headers.
  set(folders "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include/?$>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")

  set(object_folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.device)
  file(MAKE_DIRECTORY ${object_folder})
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    string(MAKE_C_IDENTIFIER ${source} name)
    set(object ${object_folder}/${name}.o)
    cmake_path(ABSOLUTE_PATH source)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${compiler} ${flags} -std=c++20 -O2 "-I$<JOIN:${folders},;-I>"
              "-D$<JOIN:${definitions},;-D>" -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source}
      DEPFILE ${object}.d
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects ${object})
  endforeach()

  if(arg_RELOCATABLE)
    set(linked ${object_folder}/linked.o)
    if(STOCKADE_PLATFORM STREQUAL "nvidia")
      add_custom_command(
        OUTPUT ${linked}
        COMMAND ${compiler} -dlink -L${CUDAToolkit_LIBRARY_DIR} ${objects} -o ${linked}
        DEPENDS ${objects} VERBATIM)
      list(APPEND objects ${linked})
    else()
      # Device code needs the lld of hipcc's own LLVM, which may not be the first on the path.
      execute_process(COMMAND ${compiler} -print-resource-dir OUTPUT_VARIABLE resources
                      OUTPUT_STRIP_TRAILING_WHITESPACE)
      add_custom_command(
        OUTPUT ${linked}
        COMMAND ${compiler} -B${resources}/../../../bin -fgpu-rdc --emit-static-lib ${objects}
                -o ${linked}.a
        COMMAND ${CMAKE_LINKER} -r -z noexecstack --whole-archive ${linked}.a -o ${linked}
        DEPENDS ${objects} VERBATIM)
      set(objects ${linked})
    endif()
  endif()
  target_sources(${target} PRIVATE ${objects})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()
