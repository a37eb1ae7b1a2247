find_package(CLI11 REQUIRED)
find_package(Boost CONFIG REQUIRED)

add_library(stockade_calibration STATIC calibration.cpp)
target_link_libraries(stockade_calibration PUBLIC stockade_plan PRIVATE Boost::headers)
set(model ${PROJECT_SOURCE_DIR}/library/plan/tile/cost_model.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${model})
file(READ ${model} text)
string(REGEX MATCHALL "\n  double [a-z_]+" names "${text}")
list(TRANSFORM names REPLACE "\n  double (.*)" "\"\\1\"")
list(JOIN names ", " names)
file(CONFIGURE OUTPUT weight_names.inc CONTENT "@names@" @ONLY)
target_include_directories(stockade_calibration PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(stockade_calibration PRIVATE BOOST_UBLAS_NDEBUG)

# This client holds the engine itself: the C API runs only the planner's first choice.
add_executable(stockade-tune main.cpp trials.cpp)
target_link_libraries(stockade-tune PRIVATE stockade_bench stockade_calibration
                                            stockade_clients_engine CLI11::CLI11)
install(TARGETS stockade-tune DESTINATION bin)
