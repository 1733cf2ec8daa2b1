find_package(tomlplusplus REQUIRED)

# Suites are read with it too.
add_library(tessera_toml STATIC ../toml_table.cpp)
tessera_set_flags(tessera_toml)
target_link_libraries(tessera_toml PUBLIC tessera_app tomlplusplus::tomlplusplus)
tessera_build_as_glue(tessera_toml)

# The files under course/lessons/ become string literals.
set(folder ${PROJECT_SOURCE_DIR}/course/lessons)
file(GLOB_RECURSE names RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*.toml)
set(embedded_files "")
foreach(name IN LISTS names)
  file(READ ${folder}/${name} text)
  string(APPEND embedded_files "{\"${name}\", R\"toml(${text})toml\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
endforeach()
configure_file(embedded_files.cpp.in embedded_files.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(tessera_lessons STATIC
  ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp
  lesson.cpp
  measure.cpp
  plot.cpp
  plot_picture.cpp
  sheet.cpp
)
tessera_set_flags(tessera_lessons)
target_link_libraries(tessera_lessons PUBLIC tessera_app PRIVATE tessera_toml)
tessera_build_as_glue(tessera_lessons)
