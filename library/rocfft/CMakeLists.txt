# From the arguments of rocfft.h to the engine's problems, for librocfft and the tools.
add_library(stockade_api STATIC axes.cpp convolution.cpp distribution.cpp request.cpp)
set_target_properties(stockade_api PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(stockade_api PUBLIC stockade_distribute stockade_interface)

stockade_add_api_library(rocfft roc bench_command.cpp cache.cpp description.cpp execute.cpp
                         execution_info.cpp failure.cpp field.cpp filter.cpp fusion.cpp plan.cpp setup.cpp)
target_compile_definitions(rocfft PRIVATE STOCKADE_VERSION="${PROJECT_VERSION}")
target_link_libraries(rocfft PRIVATE stockade_api)
add_dependencies(rocfft stockade-compile)
