find_package(CLI11 REQUIRED)

add_executable(stockade-planning-bench main.cpp)
target_link_libraries(stockade-planning-bench PRIVATE stockade_bench CLI11::CLI11)
