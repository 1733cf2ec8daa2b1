find_package(tomlplusplus REQUIRED)

# The tasks become string literals, and so does the textbook renderer, whose functions are the solutions.
file(GLOB task_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/course/exercises/*.toml)
file(GLOB textbook_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/textbook/*.cpp)
foreach(kind IN ITEMS task textbook)
  set(${kind}_texts "")
  foreach(file IN LISTS ${kind}_files)
    file(READ ${file} text)
    cmake_path(GET file STEM name)
    string(APPEND ${kind}_texts "{\"${name}\", R\"file(${text})file\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
endforeach()
configure_file(embedded_texts.cpp.in embedded_texts.cpp @ONLY)

# The exercises and their grading. It starts no process and loads no code, so it serves any language.
add_library(tessera_exercises STATIC
  ${CMAKE_CURRENT_BINARY_DIR}/embedded_texts.cpp
  cpp_source.cpp
  exercise.cpp
  geometry_mistakes.cpp
  grading.cpp
  scenes.cpp
  shading_mistakes.cpp
)
tessera_set_flags(tessera_exercises)
target_link_libraries(tessera_exercises PUBLIC tessera_app PRIVATE tomlplusplus::tomlplusplus)
tessera_build_as_glue(tessera_exercises)
