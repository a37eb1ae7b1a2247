add_library(stockade_execute STATIC bound_kernel.cpp bound_tree.cpp candidates.cpp chirps.cpp
            cycles.cpp emitted_tree.cpp measured.cpp plan.cpp runner.cpp sharing.cpp tables.cpp trees.cpp work_memory.cpp)
set_target_properties(stockade_execute PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(stockade_execute PUBLIC stockade_compile stockade_tuning)
