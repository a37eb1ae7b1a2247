# stockade-run, and real programs under it. A sanitized library would need sanitized programs.
if(STOCKADE_SANITIZE)
  return()
endif()

# A program that knows nothing of Stockade.
if(STOCKADE_PLATFORM STREQUAL "nvidia" AND NOT TARGET CUDA::cufft)
  return()
endif()
add_executable(foreign_program foreign_program.cpp)
set_target_properties(foreign_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(foreign_program PRIVATE stockade_options hip::host)
if(STOCKADE_PLATFORM STREQUAL "nvidia")
  target_link_libraries(foreign_program PRIVATE CUDA::cufft)
else()
  target_link_libraries(foreign_program PRIVATE hip::hipfft)
endif()

function(add_run_test name)
  add_test(NAME Run.${name} COMMAND ${ARGN})
  set_tests_properties(Run.${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                       "STOCKADE_KERNELS=generic;STOCKADE_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache")
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(run $<TARGET_FILE:stockade-run>)
foreach(name transparent reports signals misuse)
  add_run_test(${name} bash ${here}/test.sh ${name} ${run} $<TARGET_FILE:foreign_program>)
endforeach()
if(STOCKADE_PLATFORM STREQUAL "nvidia")
  foreach(name torch cupy jax)
    add_run_test(${name} bash ${here}/test.sh framework ${run} ${here}/through_${name}.py)
  endforeach()
endif()
