find_package(tomlplusplus REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

tessera_add_folder(renderer
  brdf_probe.cpp
  cameras.cpp
  check.cpp
  comparison.cpp
  golden.cpp
  pictures/comparison_text.cpp
  pictures/flip.cpp
  pictures/inventory.cpp
  pictures/inventory_changes.cpp
  pictures/story_difference.cpp
  cost/cost_scene.cpp
  cost/estimate.cpp
  cost/experiments.cpp
  cost/measure.cpp
  cost/stopwatch.cpp
  cost/yardstick.cpp
  passes/blur.cpp
  passes/draw_list.cpp
  passes/frame_driver.cpp
  passes/history.cpp
  passes/lazy_shadow_map.cpp
  passes/light_baker.cpp
  passes/ray_geometry.cpp
  passes/traced_light.cpp
  passes/light_meter.cpp
  passes/picture_warnings.cpp
  passes/kept_tiles.cpp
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
  inspect/geometry_writer.cpp
  inspect/legend.cpp
  inspect/narrator.cpp
  inspect/pixel_frame.cpp
  inspect/shadow_map_view.cpp
  inspect/story_recorder.cpp
  inspect/surface_pass.cpp
  inspect/surface_view.cpp
  inspect/triangle_trace.cpp
  inspect/value_view.cpp
  inspect/view_table.cpp
  picture.cpp
  pictures/picture_notes.cpp
  prepare/coincidence.cpp
  prepare/contexts.cpp
  prepare/displacement.cpp
  prepare/face_search.cpp
  prepare/framing.cpp
  prepare/geometry.cpp
  prepare/light_rig.cpp
  prepare/outline_fit.cpp
  prepare/overrides.cpp
  prepare/placed_lights.cpp
  prepare/prepared_scene.cpp
  prepare/shader_choice.cpp
  prepare/shader_meshes.cpp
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
tessera_add_kernels(tessera_renderer tile/kernels.cpp paths/path_kernels.cpp passes/blur_kernels.cpp inspect/color_kernels.cpp)
target_link_libraries(tessera_renderer
  PUBLIC tessera_core tessera_rasterizer tessera_shading tessera_scene
  PRIVATE fmt::fmt PkgConfig::xxhash tomlplusplus::tomlplusplus)
# Where toml++ is only headers, it calls log10 to lay out text. tests/exactness/check_objects.py allows that here alone.
set_source_files_properties(scene_writer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(tile/recording_kernels.cpp PROPERTIES COMPILE_OPTIONS "${TESSERA_KERNEL_WARNINGS}")

# Blurring the default environment would be a fifth of a command's time, so the build does it. Where that program would
# be slow, or could not run, the library blurs it like any other environment, with the same bits.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
if(CMAKE_CROSSCOMPILING OR build_type STREQUAL DEBUG
   OR "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" MATCHES "-fsanitize")
  target_sources(tessera_renderer PRIVATE prepare/without_baked_studio.cpp)
else()
  add_executable(tessera_bake_studio prepare/bake_studio.cpp)
  tessera_set_flags(tessera_bake_studio)
  target_link_libraries(tessera_bake_studio PRIVATE fmt::fmt)
  foreach(folder core rasterizer shading scene)
    target_link_libraries(tessera_bake_studio PRIVATE tessera_${folder})
    get_directory_property(kernels DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} BUILDSYSTEM_TARGETS)
    list(REMOVE_ITEM kernels tessera_${folder})
    foreach(objects IN LISTS kernels)
      target_sources(tessera_bake_studio PRIVATE $<TARGET_OBJECTS:${objects}>)
    endforeach()
  endforeach()
  add_custom_command(OUTPUT baked_studio.cpp COMMAND tessera_bake_studio baked_studio.cpp DEPENDS tessera_bake_studio)
  add_library(tessera_baked_studio OBJECT ${CMAKE_CURRENT_BINARY_DIR}/baked_studio.cpp)
  tessera_set_flags(tessera_baked_studio)
  target_include_directories(tessera_baked_studio PRIVATE ${TESSERA_INCLUDE_DIR})
  target_sources(tessera PRIVATE $<TARGET_OBJECTS:tessera_baked_studio>)
endif()
