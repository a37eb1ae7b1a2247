# Somebody else's C project, which takes Stockade from a git URL or from an installation.
cmake_minimum_required(VERSION 3.25)
project(Consumer C)
if(STOCKADE_PLATFORM STREQUAL "amd")
  enable_language(CXX) # ROCm's hip package fails without it
endif()

if(STOCKADE_URL)
  include(FetchContent)
  FetchContent_Declare(stockade GIT_REPOSITORY ${STOCKADE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(stockade)
  if(CMAKE_BUILD_TYPE OR DEFINED BUILD_TESTING)
    message(FATAL_ERROR "Stockade changed this project's settings")
  endif()
else()
  find_package(hipfft 1.0.17 REQUIRED)
  find_package(rocfft 1.0.31 REQUIRED)
  find_package(hip REQUIRED)
  foreach(name rocfft ROCFFT hipfft HIPFFT)
    string(TOLOWER ${name}/${name}.h header)
    if(NOT (EXISTS ${${name}_INCLUDE_DIR}/${header} AND EXISTS ${${name}_INCLUDE_DIRS}/${header}
            AND TARGET ${${name}_LIBRARY} AND TARGET ${${name}_LIBRARIES}))
      message(FATAL_ERROR "A variable that starts with ${name}_ is wrong")
    endif()
  endforeach()
endif()

add_executable(with_hipfft ${SAMPLE})
target_link_libraries(with_hipfft PRIVATE hip::hipfft m)

file(WRITE ${PROJECT_BINARY_DIR}/fftw.c "#include <hipfft/hipfftw.h>\nint main(void) { return !fftw_init_threads(); }")
add_executable(with_hipfftw ${PROJECT_BINARY_DIR}/fftw.c)
target_link_libraries(with_hipfftw PRIVATE hip::hipfftw)

add_executable(with_rocfft ${SAMPLE})
target_link_libraries(with_rocfft PRIVATE roc::rocfft hip::host m)
