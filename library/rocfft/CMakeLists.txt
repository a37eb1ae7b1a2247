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

# What the hipfft shim shares with this API. Of the engine, the shim uses only the planners and
# device memory, and the linker leaves the rest out of libhipfft.
add_library(stockade_api STATIC call.cpp distribution.cpp request.cpp)
set_target_properties(stockade_api PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(stockade_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(stockade_api PUBLIC stockade_distribute stockade_common)

stockade_add_api_library(rocfft roc bench_command.cpp cache.cpp description.cpp execute.cpp
                         execution_info.cpp field.cpp plan.cpp setup.cpp)
target_compile_definitions(rocfft PRIVATE STOCKADE_VERSION="${PROJECT_VERSION}")
target_link_libraries(rocfft PRIVATE stockade_api)
