pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

tessera_add_tests(core
  SOURCES
    exact_double_test.cpp
    exact_math_test.cpp
    files_test.cpp
    io/float_kinds_test.cpp
    io/image_files_test.cpp
    io/texture_kinds_test.cpp
  LIBRARIES tessera::tessera PkgConfig::spng PkgConfig::stb)
target_compile_definitions(core_tests PRIVATE TESSERA_FUZZ_SEEDS="${PROJECT_SOURCE_DIR}/tests/fuzz/seeds")
