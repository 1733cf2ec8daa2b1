find_package(nlohmann_json REQUIRED)

tessera_add_tests(cli
  SOURCES cli_parts_test.cpp cli_test.cpp
  LIBRARIES tessera_cli_parts nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE TESSERA_PROGRAM="$<TARGET_FILE:tessera_cli>")
add_dependencies(cli_tests tessera_cli)
