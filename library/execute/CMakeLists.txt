add_library(stockade_execute STATIC blueprint.cpp bound_kernel.cpp chirps.cpp cycles.cpp device_memory.cpp
                                    plan.cpp program.cpp sharing.cpp tables.cpp trees.cpp work_memory.cpp)
set_target_properties(stockade_execute PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(stockade_execute PUBLIC stockade_compile)
