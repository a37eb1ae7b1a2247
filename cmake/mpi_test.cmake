# stockade_add_mpi_test(<name> <ranks> <target> [<argument>...])
function(stockade_add_mpi_test name ranks target)
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/cmake/mpirun.sh ${ranks}
                                $<TARGET_FILE:${target}> ${ARGN})
  set(environment MPIEXEC=${MPIEXEC_EXECUTABLE} STOCKADE_HOST_CHECK=1
                  STOCKADE_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" PROCESSORS ${ranks}
                                          SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()
