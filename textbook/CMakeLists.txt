tessera_add_folder(textbook
  clipping.cpp
  display.cpp
  lighting.cpp
  matrices.cpp
  normals.cpp
  pipeline.cpp
  rasterization.cpp
  shadows.cpp
  surface.cpp
  textures.cpp
  vertices.cpp
  world.cpp
)
target_link_libraries(tessera_textbook PUBLIC tessera_scene)
