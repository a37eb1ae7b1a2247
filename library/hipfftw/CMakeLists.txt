# Like libhipfft, it reaches the engine only through the public functions of librocfft.
stockade_add_api_library(hipfftw hip allocation.cpp calls.cpp plan.cpp shape.cpp staging.cpp)
target_link_libraries(hipfftw PUBLIC hip::host PRIVATE stockade_interface stockade_runtime rocfft)

# The functions themselves are compiled once for each precision; see precision.hpp.
foreach(bits 32 64)
  add_library(stockade_fftw${bits} OBJECT execution.cpp fortran.cpp planners.cpp services.cpp wisdom.cpp)
  set_target_properties(stockade_fftw${bits} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(stockade_fftw${bits} PRIVATE STOCKADE_FFTW_BITS=${bits})
  target_link_libraries(stockade_fftw${bits} PRIVATE stockade_interface stockade_runtime)
  target_link_libraries(hipfftw PRIVATE stockade_fftw${bits})
endforeach()
