tessera_add_folder(scene
  animation.cpp
  asset_files.cpp
  deformation.cpp
  load.cpp
  merge.cpp
  pose.cpp
  scene.cpp
  selection.cpp
)
target_link_libraries(tessera_scene PUBLIC tessera::core tessera::rasterizer tessera::shading PRIVATE fmt::fmt)
