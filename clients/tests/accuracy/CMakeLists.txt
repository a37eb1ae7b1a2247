stockade_add_test(accuracy_test SOURCES
  axes_test.cpp checker_test.cpp fusion_test.cpp layouts_test.cpp random_test.cpp
  shapes_test.cpp sizes_test.cpp values_test.cpp)
