# stockade_add_api_library(<name> <namespace> <source>...)
#
# A shared library that exports what the folder's exports.map lists. It is never unloaded, because
# compiled kernels and the logs last as long as the process.
function(stockade_add_api_library name namespace)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  add_library(${name} SHARED ${ARGN})
  add_library(${namespace}::${name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES VERSION 0.1 SOVERSION 0 LINK_DEPENDS ${exports})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:include>)
  target_link_options(${name} PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete)
endfunction()

add_library(stockade_interface STATIC call.cpp usage.cpp)
set_target_properties(stockade_interface PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(stockade_interface PUBLIC stockade_common)
target_include_directories(stockade_interface PUBLIC ${PROJECT_SOURCE_DIR}/include)
