pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)

tessera_add_tests(regression
  SOURCES comparison_test.cpp frozen_scenes_test.cpp golden_matcher_test.cpp golden_pictures_test.cpp
    picture_notes_test.cpp
  LIBRARIES tessera::tessera GTest::gmock PkgConfig::spng)
target_compile_definitions(regression_tests PRIVATE
  GOLDEN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/goldens"
  TESSERA_EXACTNESS_DIR="${PROJECT_SOURCE_DIR}/tests/exactness"
  TESSERA_HASHES_PROGRAM="$<TARGET_FILE:tessera_hashes>"
  TESSERA_PROJECT_VERSION="${PROJECT_VERSION}")
add_dependencies(regression_tests tessera_hashes)
