# Static, so that a Fortran caller shares the CUDA runtime, and its last error, with the kernels that
# it is linked with. C and C++ programs take nothing from it.
add_library(stockade_hip_symbols STATIC hip_symbols.c)
target_include_directories(stockade_hip_symbols PRIVATE .. ../..)
target_compile_options(stockade_hip_symbols PRIVATE -Wall -Wextra $<$<BOOL:${STOCKADE_WERROR}>:-Werror>)
target_link_libraries(stockade_hip_symbols PRIVATE CUDA::cudart_static)
set_target_properties(
  stockade_hip_symbols
  PROPERTIES OUTPUT_NAME stockade-hip EXPORT_NAME symbols POSITION_INDEPENDENT_CODE ON
             ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
