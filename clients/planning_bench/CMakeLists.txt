add_executable(stockade-planning-bench main.cpp)
target_link_libraries(stockade-planning-bench PRIVATE stockade_bench)
