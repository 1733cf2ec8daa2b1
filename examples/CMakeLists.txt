cmake_minimum_required(VERSION 3.25)
project(tessera_examples LANGUAGES CXX)

if(NOT TARGET tessera::tessera)
  find_package(tessera REQUIRED)
endif()

add_executable(render_model render_model.cpp)
target_link_libraries(render_model PRIVATE tessera::tessera)

add_executable(first_triangle first_triangle.cpp)
target_link_libraries(first_triangle PRIVATE tessera::tessera)

add_executable(from_memory from_memory.cpp)
target_link_libraries(from_memory PRIVATE tessera::tessera)

add_executable(measure_scene measure_scene.cpp)
target_link_libraries(measure_scene PRIVATE tessera::tessera)

add_executable(parts_alone parts_alone.cpp)
target_link_libraries(parts_alone PRIVATE tessera::tessera)

add_executable(textbook_triangle textbook_triangle.cpp)
target_link_libraries(textbook_triangle PRIVATE tessera::tessera)

add_executable(toon toon.cpp)
target_link_libraries(toon PRIVATE tessera::tessera)
tessera_add_shaders(toon SOURCES toon_shader.cpp)

find_package(GTest REQUIRED)
add_executable(golden_test golden_test.cpp)
target_link_libraries(golden_test PRIVATE tessera::tessera GTest::gmock_main)
target_compile_definitions(golden_test PRIVATE GOLDEN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/goldens")

enable_testing()
add_test(NAME Example.render_model COMMAND render_model builtin:sphere)
foreach(example first_triangle from_memory golden_test measure_scene parts_alone textbook_triangle toon)
  add_test(NAME Example.${example} COMMAND ${example})
endforeach()
