find_package(CLI11 REQUIRED)

add_library(stockade_calibration STATIC calibration.cpp)
target_link_libraries(stockade_calibration PUBLIC stockade_plan)

# This client holds the engine itself: the C API runs only the planner's first choice.
add_executable(stockade-tune candidates.cpp main.cpp trials.cpp)
target_link_libraries(stockade-tune PRIVATE stockade_bench stockade_calibration
                                            stockade_clients_engine CLI11::CLI11)
install(TARGETS stockade-tune DESTINATION bin)
