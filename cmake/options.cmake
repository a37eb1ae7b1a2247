# The build's options, and `stockade_options`: the flags that every target of ours is built with.

set(STOCKADE_PLATFORM auto CACHE STRING "Where transforms run: auto, amd, nvidia or host")
set_property(CACHE STOCKADE_PLATFORM PROPERTY STRINGS auto amd nvidia host)
set(STOCKADE_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
option(ROCFFT_MPI_ENABLE "Build transforms across MPI ranks" OFF)
option(STOCKADE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests (needs GoogleTest and FFTW)" ON)
  option(BUILD_CLIENTS_BENCH "Build rocfft-bench and the other tools (needs CLI11 and Boost's headers)" ON)
  option(ROCFFT_KERNEL_CACHE_ENABLE "Precompile the kernels of common sizes, and install them" OFF)
  option(BUILD_CLIENTS_SAMPLES "Build the samples" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The build folder is laid out like an installation, and either can be moved.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_library(stockade_options INTERFACE)
target_compile_features(stockade_options INTERFACE cxx_std_20)
target_include_directories(stockade_options INTERFACE ${PROJECT_SOURCE_DIR}/library
                                                      ${PROJECT_SOURCE_DIR})
target_compile_options(
  stockade_options INTERFACE -Wall -Wextra $<$<BOOL:${STOCKADE_WERROR}>:-Werror> -fvisibility=hidden
                             $<$<COMPILE_LANGUAGE:CXX>:-fvisibility-inlines-hidden>)
set_target_properties(stockade_options PROPERTIES INTERFACE_POSITION_INDEPENDENT_CODE ON)

if(STOCKADE_SANITIZE)
  target_compile_options(stockade_options INTERFACE -fsanitize=${STOCKADE_SANITIZE}
                                                    -fno-sanitize-recover=all -g1)
  target_link_options(stockade_options INTERFACE -fsanitize=${STOCKADE_SANITIZE})
endif()
