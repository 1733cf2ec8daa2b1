# The tests for ThreadSanitizer: `ctest -L threads`. They need only the library and GoogleTest.
find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(threads_tests
  ../core/platform/cores_test.cpp
  ../core/platform/parallel_test.cpp
  ../renderer/threads_test.cpp
  ../renderer/tile/progress_test.cpp)
tessera_set_flags(threads_tests)
set_target_properties(threads_tests PROPERTIES UNITY_BUILD ON)
target_compile_options(threads_tests PRIVATE -O0)
target_include_directories(threads_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(threads_tests PRIVATE tessera::tessera fmt::fmt GTest::gtest_main)
if(TESSERA_WITH_TBB)
  find_package(TBB REQUIRED)
  target_link_libraries(threads_tests PRIVATE TBB::tbb)
  target_compile_definitions(threads_tests PRIVATE TESSERA_WITH_TBB)
endif()
gtest_discover_tests(threads_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS threads)
