find_package(GTest REQUIRED)
include(GoogleTest)

# In a build that lacks an optional part, a test that meets the error for it counts as skipped.
if(NOT TESSERA_WITH_DRACO OR NOT TESSERA_WITH_OPENEXR OR NOT TESSERA_WITH_WEBP
   OR (TESSERA_BUILD_APPS AND NOT TESSERA_WITH_VIEWER))
  set(skip_missing_parts PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED|Tessera.was.built.without")
endif()

# Declares <name>_tests from the current folder's sources.
function(tessera_add_tests name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_tests ${ARG_SOURCES})
  tessera_set_flags(${name}_tests)
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON)
  # Test bodies are glue around the optimised library, and compile several times faster like this.
  target_compile_options(${name}_tests PRIVATE -O0)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE ${ARG_LIBRARIES} fmt::fmt GTest::gtest_main)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST ${skip_missing_parts})
endfunction()

add_subdirectory(core)
add_subdirectory(rasterizer)
add_subdirectory(shading)
add_subdirectory(scene)
add_subdirectory(renderer)
add_subdirectory(layout)
add_subdirectory(package)
add_subdirectory(regression)
if(TESSERA_BUILD_APPS)
  add_subdirectory(apps)
  add_subdirectory(course)
  add_subdirectory(docs)
endif()
