add_library(scaling SHARED scale.hip reciprocal.cpp)
target_link_libraries(scaling PUBLIC hip::device)
