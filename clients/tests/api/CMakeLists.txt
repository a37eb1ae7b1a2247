# These tests spend their time in the library, so optimising them would only slow the build.
add_compile_options(-O0)

add_library(stockade_api_test_helpers STATIC helpers.cpp)
target_link_libraries(stockade_api_test_helpers PUBLIC stockade_test_support ${CMAKE_DL_LIBS})

# The hipfft functions come from librocfft; the tests that need libhipfft open it themselves.
stockade_add_test(
  api_tests
  SOURCES axes_test.cpp callback_test.cpp concurrency_test.cpp extensions_test.cpp hipfft_clients_test.cpp
          hipfft_misuse_test.cpp hipfft_test.cpp hipfftw_test.cpp inlined_callback_test.cpp
          lifetime_test.cpp log_test.cpp ownership_test.cpp random_calls_test.cpp
          rocfft_clients_test.cpp rocfft_test.cpp sharing_test.cpp
  LIBRARIES stockade_api_test_helpers hip::hipfftw)
stockade_device_sources(api_tests RELOCATABLE callbacks.cpp)
add_dependencies(api_tests hipfft)

if(STOCKADE_PLATFORM STREQUAL "host")
  stockade_add_test(fault_tests SOURCES fault_test.cpp LIBRARIES stockade_api_test_helpers)
elseif(STOCKADE_PLATFORM STREQUAL "nvidia")
  target_sources(api_tests PRIVATE context_test.cpp)
  target_link_libraries(api_tests PRIVATE CUDA::nvrtc)
endif()
