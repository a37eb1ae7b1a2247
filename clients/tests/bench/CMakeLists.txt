stockade_add_test(bench_test SOURCES arguments_test.cpp bricks_test.cpp output_test.cpp
                  LIBRARIES stockade_bench)
