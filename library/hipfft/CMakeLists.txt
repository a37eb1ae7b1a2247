# The shim reaches the engine only through the public functions of librocfft.
add_library(stockade_shim OBJECT contents.cpp descriptor.cpp execution.cpp handle.cpp pieces.cpp
            planning.cpp rocfft_calls.cpp settings.cpp several_devices.cpp shape.cpp sizes.cpp
            spread_plan.cpp variants.cpp)
set_target_properties(stockade_shim PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(stockade_shim PUBLIC stockade_communicator stockade_interface stockade_runtime)
if(ROCFFT_MPI_ENABLE)
  target_sources(stockade_shim PRIVATE several_ranks.cpp)
  target_link_libraries(stockade_shim PRIVATE MPI::MPI_CXX)
endif()

stockade_add_api_library(hipfft hip)
target_link_libraries(hipfft PUBLIC hip::host PRIVATE stockade_shim rocfft)

# TensorFlow looks the hipfft functions up in librocfft.
target_link_libraries(rocfft PRIVATE stockade_shim)
