tessera_add_folder(rasterizer
  mesh.cpp)
target_link_libraries(tessera_rasterizer PUBLIC tessera::core PRIVATE fmt::fmt)
