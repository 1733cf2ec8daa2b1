tessera_add_folder(shading
  albedo_tables.cpp
  block_compression.cpp
  environment.cpp
  float_pyramid.cpp
  light_tree.cpp
  material.cpp material_textures.cpp
  texel_planes.cpp
  validation.cpp)
tessera_add_kernels(tessera_shading table_kernels.cpp)
target_link_libraries(tessera_shading PUBLIC tessera_core PRIVATE fmt::fmt)
