add_library(stockade_execute STATIC bound_kernel.cpp device_memory.cpp plan.cpp program.cpp
                                    spectrum.cpp tables.cpp)
set_target_properties(stockade_execute PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(stockade_execute PUBLIC stockade_compile)
