# Somebody else's project for ROCm, with kernels of its own. It knows nothing of Stockade.
cmake_minimum_required(VERSION 3.21)
project(HipLanguage CXX)
enable_language(HIP)

find_package(hip REQUIRED)
find_package(rocfft REQUIRED)

add_subdirectory(scaling)

add_executable(tone main.cpp)
target_compile_features(tone PRIVATE cxx_std_20)
target_link_libraries(tone PRIVATE scaling roc::rocfft)
