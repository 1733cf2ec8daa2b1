tessera_add_tests(regression
  SOURCES frozen_scenes_test.cpp golden_matcher_test.cpp golden_pictures_test.cpp
  LIBRARIES tessera::tessera GTest::gmock)
target_compile_definitions(regression_tests PRIVATE
  GOLDEN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/goldens"
  TESSERA_EXACTNESS_DIR="${PROJECT_SOURCE_DIR}/tests/exactness"
  TESSERA_HASHES_PROGRAM="$<TARGET_FILE:tessera_hashes>")
add_dependencies(regression_tests tessera_hashes)
