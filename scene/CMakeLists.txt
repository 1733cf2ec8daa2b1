find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

tessera_add_folder(scene
  animation.cpp
  loading/asset_files.cpp
  build.cpp
  builtin/builtin_environments.cpp
  builtin/builtin_scenes.cpp
  builtin/cornell_box.cpp
  builtin/occlusion.cpp
  builtin/painting.cpp
  builtin/shapes.cpp
  builtin/showcase.cpp
  builtin/showcase_materials.cpp
  builtin/specimens.cpp
  builtin/surfaces.cpp
  check/maps.cpp
  check/meshes.cpp
  check/reflectance.cpp
  check/surface_samples.cpp
  environment/cube_map.cpp
  deformation.cpp
  environment/environments.cpp
  environment/equirectangular.cpp
  gltf/accessor.cpp
  gltf/animations.cpp
  gltf/attributes.cpp
  gltf/channel_targets.cpp
  gltf/document.cpp
  gltf/extensions.cpp
  gltf/json.cpp
  gltf/materials.cpp
  gltf/meshopt.cpp
  gltf/meshopt_attributes.cpp
  gltf/node_parts.cpp
  gltf/node_tree.cpp
  gltf/primitive.cpp
  gltf/read_gltf.cpp
  gltf/textures.cpp
  gltf/uri.cpp
  load.cpp
  loading/merge.cpp
  preparation/mesh_preparation.cpp
  obj/libraries.cpp
  obj/mtl.cpp
  obj/mtl_material.cpp
  obj/parse_obj.cpp
  obj/read_obj.cpp
  obj/scalar_maps.cpp
  ply/color_columns.cpp
  ply/elements.cpp
  ply/header.cpp
  ply/parts.cpp
  ply/point_cloud.cpp
  ply/read_ply.cpp
  ply/rows.cpp
  polygons/colors.cpp
  polygons/meshes.cpp
  polygons/repairs.cpp
  polygons/side_files.cpp
  polygons/statements.cpp
  polygons/triangulation.cpp
  pose.cpp
  posing/gltf_values.cpp
  posing/motion.cpp
  posing/properties.cpp
  preparation/fans.cpp
  preparation/normals.cpp
  preparation/tangent_source.cpp
  preparation/tangents.cpp
  preparation/vertices.cpp
  scene.cpp
  loading/selection.cpp
  stl/binary.cpp
  stl/read_stl.cpp
  stl/text.cpp
  toml/materials.cpp
  toml/scene_file.cpp
  toml/section.cpp
  toml/settings.cpp
)
target_link_libraries(tessera_scene PUBLIC tessera_core tessera_rasterizer tessera_shading PRIVATE fmt::fmt)
target_link_libraries(tessera_scene PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
target_link_libraries(tessera_scene PRIVATE tomlplusplus::tomlplusplus)

find_package(draco QUIET)
tessera_optional_part(TESSERA_WITH_DRACO "Read glTF meshes that Draco compressed" draco)
if(TESSERA_WITH_DRACO)
  target_sources(tessera_scene PRIVATE gltf/draco.cpp)
  target_link_libraries(tessera_scene PRIVATE draco::draco)
else()
  target_sources(tessera_scene PRIVATE gltf/without_draco.cpp)
endif()
