# Somebody else's project, with no language but Fortran.
cmake_minimum_required(VERSION 3.25)
project(Tone Fortran)

find_package(hipfft REQUIRED)
add_executable(tone tone.f90)
target_link_libraries(tone PRIVATE hip::hipfft)
