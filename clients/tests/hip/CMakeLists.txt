# Our hip/ headers and runtime. On amd the platform's own are used.
if(STOCKADE_PLATFORM STREQUAL "amd")
  return()
endif()

stockade_add_test(hip-tests SOURCES runtime_test.cpp LIBRARIES stockade_options)
stockade_device_sources(hip-tests launch_test.cpp)
if(STOCKADE_PLATFORM STREQUAL "host")
  target_sources(hip-tests PRIVATE host_test.cpp)
endif()
