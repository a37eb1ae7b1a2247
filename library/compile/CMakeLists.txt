add_library(stockade_source STATIC archive.cpp kernel_source.cpp)
target_link_libraries(stockade_source PUBLIC stockade_platform PRIVATE stockade_kernels)

add_library(stockade_cache STATIC cache_folder.cpp cache_settings.cpp kernel_cache.cpp)
target_link_libraries(stockade_cache PUBLIC stockade_source PRIVATE ${CMAKE_DL_LIBS})

add_library(stockade_compile STATIC background.cpp helper_process.cpp inlined_callbacks.cpp modules.cpp)
target_link_libraries(stockade_compile PUBLIC stockade_cache)
set_target_properties(stockade_source stockade_cache stockade_compile
                      PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The library looks for the helper in this folder beside itself.
add_executable(stockade-compile helper_main.cpp)
target_link_libraries(stockade-compile PRIVATE stockade_cache)
set_target_properties(stockade-compile PROPERTIES INSTALL_RPATH $ORIGIN/..
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/stockade)
install(TARGETS stockade-compile DESTINATION lib/stockade)

if(STOCKADE_PLATFORM STREQUAL "host")
  target_sources(stockade_compile PRIVATE built_in/linked.cpp)
else()
  include(built_in/embed.cmake)
endif()
