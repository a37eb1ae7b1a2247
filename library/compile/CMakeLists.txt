add_library(stockade_compile STATIC archive.cpp cache_folder.cpp cache_settings.cpp
                                    kernel_cache.cpp kernel_source.cpp modules.cpp)
set_target_properties(stockade_compile PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(stockade_compile PUBLIC stockade_platform stockade_common
                      PRIVATE stockade_kernels ${CMAKE_DL_LIBS})
