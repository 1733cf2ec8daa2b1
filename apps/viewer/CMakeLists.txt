find_package(SDL2 2.0.18 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

add_executable(tessera_view
  canvas.cpp
  charts.cpp
  dialogs.cpp
  document.cpp
  file_watch.cpp
  input.cpp
  layout.cpp
  lessons_panel.cpp
  main.cpp
  material_edits.cpp
  material_panel.cpp
  navigation.cpp
  pixel_diagrams.cpp
  pixel_panel.cpp
  plots_panel.cpp
  scene_saving.cpp
  screen_image.cpp
  setting_row.cpp
  settings_panel.cpp
  speed_panel.cpp
  story.cpp
  studio.cpp
  theme.cpp
  viewer.cpp
  viewer_files.cpp
  viewport.cpp
  widgets.cpp
  window.cpp
  worker.cpp
)
tessera_set_flags(tessera_view)
target_link_libraries(tessera_view
  PRIVATE tessera_lessons PkgConfig::imgui SDL2::SDL2 Threads::Threads tomlplusplus::tomlplusplus)
set_target_properties(tessera_view PROPERTIES OUTPUT_NAME tessera-view RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

tessera_build_as_glue(tessera_view)
# The window touches every pixel of every frame.
target_compile_options(tessera_view PRIVATE $<$<CONFIG:Release>:-O1>)
