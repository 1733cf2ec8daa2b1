find_package(Threads REQUIRED)

add_executable(tessera_view
  diagrams/canvas.cpp
  diagrams/charts.cpp
  window/dialogs.cpp
  document/document.cpp
  document/file_watch.cpp
  window/imgui_versions.cpp
  window/input.cpp
  window/layout.cpp
  panels/lessons_panel.cpp
  document/live_shader.cpp
  main.cpp
  document/material_edits.cpp
  panels/material_panel.cpp
  picture/navigation.cpp
  diagrams/pixel_diagrams.cpp
  panels/pixel_panel.cpp
  panels/plots_panel.cpp
  document/scene_saving.cpp
  window/screen_image.cpp
  panels/setting_row.cpp
  panels/settings_panel.cpp
  panels/shader_rows.cpp
  panels/speed_panel.cpp
  diagrams/story.cpp
  picture/studio.cpp
  picture/textbook_easel.cpp
  window/theme.cpp
  viewer.cpp
  viewer_exercise.cpp
  viewer_files.cpp
  viewer_shaders.cpp
  picture/viewport.cpp
  window/widgets.cpp
  window/window.cpp
  picture/worker.cpp
)
tessera_set_flags(tessera_view)
target_link_libraries(tessera_view PRIVATE tessera_lessons tessera_user_code SDL2::SDL2 Threads::Threads)
target_link_libraries(tessera_view PRIVATE $<IF:$<TARGET_EXISTS:imgui::imgui>,imgui::imgui,PkgConfig::imgui>)
set_target_properties(tessera_view PROPERTIES OUTPUT_NAME tessera-view RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

tessera_build_as_glue(tessera_view)
# The window touches every pixel of every frame.
target_compile_options(tessera_view PRIVATE $<$<AND:$<CONFIG:Release>,$<BOOL:${TESSERA_OPTIMIZE_APPS}>>:-O1>)
