stockade_add_test(
  startup_test
  SOURCES archive_test.cpp cache_folder_test.cpp cache_test.cpp precompile_test.cpp sandbox.cpp
  LIBRARIES stockade_api_test_helpers stockade_execute)
target_compile_options(startup_test PRIVATE -O0)
add_dependencies(startup_test rocfft-bench stockade-precompile)
