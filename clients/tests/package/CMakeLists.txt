# The packages, as another project sees them. A sanitized library would need sanitized programs.
if(STOCKADE_SANITIZE)
  return()
endif()

set(environment
    SOURCE=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR} WORK=${CMAKE_CURRENT_BINARY_DIR}/work
    PLATFORM=${STOCKADE_PLATFORM} WERROR=${STOCKADE_WERROR} WITH_BENCH=$<TARGET_EXISTS:rocfft-bench>
    CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} CMAKE_GENERATOR=${CMAKE_GENERATOR}
    NVCC=${CUDAToolkit_NVCC_EXECUTABLE}
    STOCKADE_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache)
if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "ccache$")
  list(APPEND environment CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

function(add_package_test name)
  add_test(NAME Package.${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test.sh ${name})
  set_tests_properties(Package.${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 ${ARGN})
endfunction()

add_package_test(unpack FIXTURES_SETUP package)
foreach(name fortran hip_symbols hip_module hip_language renamed_cufft)
  add_package_test(${name} FIXTURES_REQUIRED package LABELS porting)
endforeach()
foreach(name deb exports headers pkg_config fftw_from_c fftw_from_fortran nvcc find_package other_hip bench tools plot report)
  add_package_test(${name} FIXTURES_REQUIRED package)
endforeach()
add_package_test(fetch_content_configures)
add_package_test(fetch_content LABELS long)
