# What rocfft-bench and the tests share. It sees the public API only.
add_library(stockade_clients STATIC device.cpp plan.cpp problem.cpp token.cpp)
target_include_directories(stockade_clients PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(stockade_clients PUBLIC roc::rocfft hip::host)
