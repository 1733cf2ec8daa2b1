tessera_add_folder(rasterizer
  bins.cpp
  clipping.cpp
  cluster_culling.cpp
  clustered_mesh.cpp
  mesh.cpp
  rasterize.cpp
  view.cpp)
tessera_add_kernels(tessera_rasterizer geometry_kernels.cpp)
target_link_libraries(tessera_rasterizer PUBLIC tessera_core PRIVATE fmt::fmt)
