add_library(stockade_distribute_plan STATIC plan/array.cpp plan/chunks.cpp plan/field.cpp
            plan/homes.cpp plan/redistribution.cpp plan/route.cpp plan/schedule.cpp
            plan/single_line.cpp plan/split.cpp)
target_link_libraries(stockade_distribute_plan PUBLIC stockade_plan)

add_library(stockade_distribute STATIC execute/brick_callbacks.cpp execute/brick_sharing.cpp execute/field_plan.cpp
            execute/pointwise_kernel.cpp execute/queues.cpp execute/workspace.cpp)
target_link_libraries(stockade_distribute PUBLIC stockade_distribute_plan stockade_execute
                      stockade_communicator)
set_target_properties(stockade_distribute_plan stockade_distribute
                      PROPERTIES POSITION_INDEPENDENT_CODE ON)
