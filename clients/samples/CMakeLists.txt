add_custom_target(samples)

function(add_sample name library)
  add_executable(sample-${name} ${ARGN})
  target_link_libraries(sample-${name} PRIVATE stockade_options ${library} hip::host m)
  add_dependencies(samples sample-${name})
  add_test(NAME Sample.${name} COMMAND sample-${name})
  set_tests_properties(Sample.${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                       "STOCKADE_HOST_CHECK=1;STOCKADE_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache")
endfunction()

add_sample(tone hip::hipfft tone.c)
add_sample(real_3d roc::rocfft real_3d.cpp)
add_sample(stft hip::hipfft stft.cpp)
add_sample(callback hip::hipfft)
stockade_device_sources(sample-callback RELOCATABLE callback.cpp)
