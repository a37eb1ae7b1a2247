# What rocfft-bench and the tests share. It sees the public API only.
add_library(stockade_clients STATIC bricks.cpp buffers.cpp device.cpp plan.cpp problem.cpp token.cpp
                                    verify.cpp)
target_link_libraries(stockade_clients PUBLIC roc::rocfft hip::host stockade_options)

# The folder named after the platform holds its parallel.hpp.
target_include_directories(stockade_clients PRIVATE ${STOCKADE_PLATFORM})
stockade_device_sources(stockade_clients signal_kernels.cpp)
if(STOCKADE_PLATFORM STREQUAL "amd")
  find_path(ROCPRIM_INCLUDE_DIR rocprim/rocprim.hpp HINTS ${hip_INCLUDE_DIR} REQUIRED)
  target_include_directories(stockade_clients PRIVATE ${ROCPRIM_INCLUDE_DIR})
endif()

add_library(stockade_clients_engine STATIC engine.cpp)
target_link_libraries(stockade_clients_engine PUBLIC stockade_clients stockade_api)
