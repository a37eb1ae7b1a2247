find_package(CLI11 REQUIRED)

# Everything but main(), so that tests can run it in their own process.
add_library(stockade_bench STATIC bench.cpp fusion.cpp measure.cpp options.cpp rocfft_peer.cpp
                                  single.cpp spread.cpp suite.cpp suite_file.cpp)
target_link_libraries(stockade_bench PUBLIC stockade_clients PRIVATE CLI11::CLI11 ${CMAKE_DL_LIBS})
stockade_device_sources(stockade_bench RELOCATABLE callbacks.cpp)

# The peer, and the default size of a suite's problems: far past a GPU's caches, or quick on a CPU.
set(peer none)
set(megabytes 256)
if(STOCKADE_PLATFORM STREQUAL "nvidia" AND TARGET CUDA::cufft)
  set(peer cufft)
  target_link_libraries(stockade_bench PRIVATE CUDA::cufft)
  stockade_device_sources(stockade_bench peers/product.cpp)
elseif(STOCKADE_PLATFORM STREQUAL "host")
  set(megabytes 16)
  find_path(FFTW_INCLUDE_DIR fftw3.h)
  foreach(name fftw3_threads fftw3f_threads fftw3 fftw3f)
    find_library(FFTW_${name}_LIBRARY ${name})
    list(APPEND fftw_libraries ${FFTW_${name}_LIBRARY})
  endforeach()
  if(FFTW_INCLUDE_DIR AND NOT fftw_libraries MATCHES NOTFOUND)
    set(peer fftw)
    target_include_directories(stockade_bench SYSTEM PRIVATE ${FFTW_INCLUDE_DIR})
    target_link_libraries(stockade_bench PRIVATE ${fftw_libraries})
  endif()
endif()
message(STATUS "Peer library of rocfft-bench: ${peer}")
target_sources(stockade_bench PRIVATE peers/${peer}.cpp)
target_compile_definitions(stockade_bench PRIVATE STOCKADE_BENCH_MEGABYTES=${megabytes})

add_executable(rocfft-bench main.cpp)
target_link_libraries(rocfft-bench PRIVATE stockade_bench)
install(TARGETS rocfft-bench DESTINATION bin)

set(STOCKADE_VERSION stockade-${PROJECT_VERSION})
configure_file(plot.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/rocfft-bench-plot @ONLY)
install(PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/rocfft-bench-plot DESTINATION bin)
