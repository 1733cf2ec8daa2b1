find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)

# In the order that --help lists them. commands/NAME.cpp defines `Command NAME_command()`.
set(commands
  render
  view
  explain
  lesson
  textbook
  exercise
  grade
  check
  test
  diff
  info
  bench
  cost
)
list(TRANSFORM commands REPLACE "(.+)" "commands/\\1.cpp" OUTPUT_VARIABLE command_sources)
list(TRANSFORM commands APPEND "_command()" OUTPUT_VARIABLE command_calls)
list(JOIN command_calls ", " command_calls)
configure_file(commands.cpp.in commands.cpp @ONLY)

# Apart from the program, so that the manual can be written from them.
add_library(tessera_commands STATIC ${command_sources} ${CMAKE_CURRENT_BINARY_DIR}/commands.cpp)
tessera_set_flags(tessera_commands)
target_compile_definitions(tessera_commands PRIVATE TESSERA_WITH_VIEWER=$<BOOL:${TESSERA_WITH_VIEWER}>)
target_link_libraries(tessera_commands PUBLIC tessera_cli_parts tessera_lessons)

add_executable(tessera_cli main.cpp)
tessera_set_flags(tessera_cli)
target_link_libraries(tessera_cli PRIVATE tessera_commands)
set_target_properties(tessera_cli PROPERTIES OUTPUT_NAME tessera RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# What the commands are made of, apart so that tests can reach it.
add_library(tessera_cli_parts STATIC
  reports/bench_report.cpp
  reports/cost_report.cpp
  reports/diff_report.cpp
  reports/figures.cpp
  reports/grade_picture.cpp
  reports/grade_report.cpp
  reports/json_output.cpp
  reports/report_page.cpp
  output/destination.cpp
  output/geometry_files.cpp
  output/output_file.cpp
  output/poses_file.cpp
  output/render_files.cpp
  output/sequence.cpp
  output/sequence_camera.cpp
  output/shots.cpp
  suite/file_patterns.cpp
  suite/golden_folder.cpp
  suite/picture_pairs.cpp
  suite/read_suite.cpp
  suite/run_suite.cpp
  suite/starter_suite.cpp
  suite/test_result.cpp
  timing/bench_comparison.cpp
  timing/bench_run.cpp
  timing/callgrind.cpp
  timing/contenders.cpp
  timing/contest.cpp
  timing/feature_costs.cpp
  timing/hardware_counter.cpp
  timing/instructions.cpp
  timing/statistics.cpp
)
tessera_set_flags(tessera_cli_parts)
target_link_libraries(tessera_cli_parts PUBLIC tessera_app tessera_user_code PRIVATE nlohmann_json::nlohmann_json)
target_link_libraries(tessera_cli_parts PRIVATE tessera_toml PkgConfig::spng Threads::Threads)

# The report's page, as string literals.
foreach(name report.html report.css report.js)
  set(source ${PROJECT_SOURCE_DIR}/apps/web/report/${name})
  add_custom_command(OUTPUT ${name}.inc DEPENDS ${source}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${source} -DOUTPUT=${name}.inc -P ${PROJECT_SOURCE_DIR}/cmake/embed_file.cmake)
  target_sources(tessera_cli_parts PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
endforeach()
target_include_directories(tessera_cli_parts PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

tessera_build_as_glue(tessera_cli)
tessera_build_as_glue(tessera_commands)
tessera_build_as_glue(tessera_cli_parts)
