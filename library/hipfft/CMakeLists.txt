add_library(stockade_shim OBJECT execution.cpp handle.cpp planning.cpp settings.cpp shape.cpp
                                 sizes.cpp variants.cpp)
set_target_properties(stockade_shim PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(stockade_shim PUBLIC stockade_api)

stockade_add_api_library(hipfft hip)
target_link_libraries(hipfft PUBLIC hip::host PRIVATE stockade_shim rocfft)

# TensorFlow looks the hipfft functions up in librocfft.
target_link_libraries(rocfft PRIVATE stockade_shim)
