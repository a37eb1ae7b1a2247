# Joins the kernel headers, in dependency order, into one string literal for library/compile.
if(STOCKADE_PLATFORM STREQUAL "host")
  set(target_headers targets/race_detector.hpp targets/vectors.hpp targets/host.hpp)
  set(cpu_headers lanes/lookahead.hpp lanes/shuffles.hpp lanes/streamed.hpp lanes/stage.hpp)
else()
  set(target_headers targets/gpu.hpp targets/${STOCKADE_PLATFORM}.hpp)
endif()
set(headers
    arguments.hpp number.hpp ${target_headers} bfloat16.hpp complex.hpp butterfly_shape.hpp twiddle_shape.hpp
    r2r_shape.hpp cut_shape.hpp roots.hpp r2r_matrix.hpp butterfly.hpp digits.hpp kernel.hpp in_registers.hpp
    twins.hpp element.hpp
    shared_memory.hpp global_memory.hpp callbacks.hpp operations/scope.hpp operations/chirp.hpp
    operations/cut.hpp operations/measure.hpp
    operations/hermitian.hpp operations/pick.hpp operations/real_pairs.hpp operations/rotation.hpp
    operations/twiddle.hpp methods/stockham.hpp methods/convolve.hpp methods/direct.hpp
    methods/rader.hpp pipeline.hpp chirp_table.hpp pointwise.hpp built_in/script.hpp built_in/ends.hpp
    built_in/moves.hpp built_in/stages.hpp built_in/interpreter.hpp ${cpu_headers})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})

set(source "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX REPLACE "#pragma once|#include \"kernels/[^\n]*" "" text "${text}")
  string(APPEND source "#line 1 \"kernels/${header}\"\n${text}")
endforeach()
file(CONFIGURE OUTPUT kernel_source.inc CONTENT [[R"kernels(@source@)kernels"]] @ONLY)

add_library(stockade_kernels INTERFACE)
target_include_directories(stockade_kernels INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
