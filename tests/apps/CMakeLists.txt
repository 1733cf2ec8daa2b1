find_package(nlohmann_json REQUIRED)

tessera_add_tests(cli
  SOURCES cli/cli_parts_test.cpp cli/cli_test.cpp cli/diff_test.cpp cli/output_test.cpp cli/render_test.cpp
    cli/suite_test.cpp common/lessons_test.cpp
  LIBRARIES tessera_cli_parts tessera_lessons nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE TESSERA_PROGRAM="$<TARGET_FILE:tessera_cli>")
set_source_files_properties(common/lessons_test.cpp PROPERTIES COMPILE_DEFINITIONS TESSERA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(cli_tests tessera_cli)

tessera_add_tests(measuring
  SOURCES cli/measuring_test.cpp cli/timing_test.cpp
  LIBRARIES tessera_cli_parts nlohmann_json::nlohmann_json)
# Valgrind runs no sanitized program, and older ones cannot read Clang's debug information.
string(FIND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}" -fsanitize sanitizer_flag)
target_compile_definitions(measuring_tests PRIVATE TESSERA_PROGRAM="$<TARGET_FILE:tessera_cli>"
  TESSERA_SUITS_VALGRIND=$<AND:$<CONFIG:Release>,$<EQUAL:${sanitizer_flag},-1>>)
add_dependencies(measuring_tests tessera_cli)

tessera_add_tests(textbook
  SOURCES cli/shader_flag_test.cpp common/textbook_test.cpp exercises/exercises_test.cpp exercises/grade_command_test.cpp
  LIBRARIES tessera_user_code nlohmann_json::nlohmann_json)
target_compile_definitions(textbook_tests PRIVATE
  TESSERA_PROGRAM="$<TARGET_FILE:tessera_cli>" TESSERA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(textbook_tests tessera_cli)

if(TESSERA_WITH_VIEWER)
  add_subdirectory(viewer)
endif()
