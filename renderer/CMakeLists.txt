find_package(tomlplusplus REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

tessera_add_folder(renderer
  brdf_probe.cpp
  cameras.cpp
  check.cpp
  comparison.cpp
  pictures/comparison_text.cpp
  cost/cost_scene.cpp
  cost/experiments.cpp
  cost/measure.cpp
  passes/bloom.cpp
  passes/draw_list.cpp
  passes/frame_driver.cpp
  passes/light_meter.cpp
  passes/picture_warnings.cpp
  tile/progress.cpp
  tile/recording_kernels.cpp
  passes/shadow_casters.cpp
  passes/shadow_maps.cpp
  passes/shadow_views.cpp
  tile/tile_workers.cpp
  passes/vertex_lighting.cpp
  inspect/candidates.cpp
  inspect/color_scale.cpp
  inspect/draw_view.cpp
  inspect/drawings.cpp
  inspect/explain.cpp
  inspect/explanation_text.cpp
  inspect/legend.cpp
  inspect/narrator.cpp
  inspect/pixel_frame.cpp
  inspect/record_geometry.cpp
  inspect/story_recorder.cpp
  inspect/value_view.cpp
  inspect/view_table.cpp
  picture.cpp
  pictures/picture_notes.cpp
  prepare/coincidence.cpp
  prepare/contexts.cpp
  prepare/face_search.cpp
  prepare/framing.cpp
  prepare/geometry.cpp
  prepare/light_rig.cpp
  prepare/outline_fit.cpp
  prepare/overrides.cpp
  prepare/placed_lights.cpp
  prepare/prepared_scene.cpp
  prepare/shadow_catcher.cpp
  prepare/strokes.cpp
  prepare/vertex_records.cpp
  renderer.cpp
  scene_writer.cpp
  settings/presets.cpp
  settings/setting_fields.cpp
  settings/setting_rows.cpp
  settings/setting_text.cpp
  settings_table.cpp
  views.cpp
)
tessera_add_kernels(tessera_renderer tile/kernels.cpp)
target_link_libraries(tessera_renderer
  PUBLIC tessera_core tessera_rasterizer tessera_shading tessera_scene
  PRIVATE fmt::fmt PkgConfig::xxhash tomlplusplus::tomlplusplus)
set_source_files_properties(tile/recording_kernels.cpp PROPERTIES COMPILE_OPTIONS "${TESSERA_KERNEL_WARNINGS}")
