tessera_add_folder(shading
  brdf/albedo_tables.cpp
  texture/block_compression.cpp
  light/environment.cpp
  texture/float_pyramid.cpp
  texture/lazy_plane.cpp
  light/light_tree.cpp
  material.cpp
  material_table.cpp
  texture/material_textures.cpp
  light/prefiltered_maps.cpp
  scatter/sky_table.cpp
  surface/fringe_table.cpp
  texture/mobile_compression.cpp
  texture/texel_decoder.cpp
  texture/texel_planes.cpp
  inputs/validation.cpp)
tessera_add_kernels(tessera_shading brdf/table_kernels.cpp)
target_link_libraries(tessera_shading PUBLIC tessera_core PRIVATE fmt::fmt)
