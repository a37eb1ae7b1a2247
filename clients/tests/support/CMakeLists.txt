find_path(FFTW_INCLUDE_DIR fftw3.h REQUIRED)
find_library(FFTW_LONG_DOUBLE_LIBRARY fftw3l REQUIRED)

add_library(stockade_test_support STATIC axes.cpp check.cpp convolution.cpp guarded.cpp reference.cpp)
target_include_directories(stockade_test_support SYSTEM PRIVATE ${FFTW_INCLUDE_DIR})
target_link_libraries(stockade_test_support
  PUBLIC stockade_clients GTest::gtest
  PRIVATE ${FFTW_LONG_DOUBLE_LIBRARY})
target_sources(stockade_test_support INTERFACE defaults.cpp)
