find_package(CLI11 REQUIRED)
find_package(Boost CONFIG REQUIRED)

add_library(stockade_calibration STATIC calibration.cpp)
target_link_libraries(stockade_calibration PUBLIC stockade_plan PRIVATE Boost::headers)
target_compile_definitions(stockade_calibration PRIVATE BOOST_UBLAS_NDEBUG)

# This client holds the engine itself: the C API runs only the planner's first choice.
add_executable(stockade-tune candidates.cpp main.cpp trials.cpp)
target_link_libraries(stockade-tune PRIVATE stockade_bench stockade_calibration
                                            stockade_clients_engine CLI11::CLI11)
install(TARGETS stockade-tune DESTINATION bin)
