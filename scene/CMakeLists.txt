tessera_add_folder(scene
  asset_files.cpp
  load.cpp
)
target_link_libraries(tessera_scene PUBLIC tessera::core tessera::rasterizer tessera::shading PRIVATE fmt::fmt)
