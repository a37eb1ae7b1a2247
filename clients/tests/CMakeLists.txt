find_package(GTest REQUIRED)
include(GoogleTest)

# stockade_add_test(<name> SOURCES <file>... [LIBRARIES <target>...])
#
# Builds <build>/tests/<name> with GoogleTest's main() and the test support, and gives ctest each
# of its tests. Those whose full name starts with Long or Huge get the label `long`.
function(stockade_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} stockade_test_support GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

  # A property cannot hold a list here, so each variable takes a property of its own.
  set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES
    ENVIRONMENT STOCKADE_HOST_CHECK=1
    ENVIRONMENT_MODIFICATION STOCKADE_CACHE_DIR=set:${PROJECT_BINARY_DIR}/kernel-cache)
  gtest_discover_tests(${name} TEST_FILTER "-Long*:Huge*:GenericLengths*" ${discovery})
  # These wait for the device thousands of times, and each wait is long while others use a GPU.
  string(COMPARE NOTEQUAL ${STOCKADE_PLATFORM} host alone)
  gtest_discover_tests(${name} TEST_FILTER "GenericLengths*" ${discovery} RUN_SERIAL ${alone})
  gtest_discover_tests(${name} TEST_FILTER "Long*:Huge*" ${discovery} LABELS long)
endfunction()

add_subdirectory(support)
add_subdirectory(hip)
add_subdirectory(package)
add_subdirectory(accuracy)
add_subdirectory(engine)
if(BUILD_CLIENTS_BENCH)
  add_subdirectory(bench)
endif()
add_subdirectory(api)
add_subdirectory(cufft)
add_subdirectory(distribute)
add_subdirectory(run)
if(BUILD_CLIENTS_BENCH)
  add_subdirectory(startup)
endif()
