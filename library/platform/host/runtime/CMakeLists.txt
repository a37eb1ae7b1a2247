# Shared, so that the library and the program that calls it see the same streams and memory.
add_library(stockade_host_runtime SHARED copy.cpp device.cpp errors.cpp events.cpp faults.cpp
                                         graphs.cpp launch.cpp memory.cpp regions.cpp streams.cpp)
target_include_directories(stockade_host_runtime SYSTEM PRIVATE .. ../..)
target_link_libraries(stockade_host_runtime PRIVATE stockade_common)
# Its tables outlive every caller, so it is never unloaded.
target_link_options(stockade_host_runtime PRIVATE LINKER:-z,nodelete)
set_target_properties(
  stockade_host_runtime PROPERTIES OUTPUT_NAME stockade-hip EXPORT_NAME host_runtime
                                   VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
