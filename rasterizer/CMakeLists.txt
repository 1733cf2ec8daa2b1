tessera_add_folder(rasterizer
  geometry/bins.cpp
  geometry/clipping.cpp
  geometry/cluster_culling.cpp
  geometry/clustered_mesh.cpp
  mesh.cpp
  rasterize.cpp
  rays/tree_builder.cpp
  geometry/view.cpp)
tessera_add_kernels(tessera_rasterizer geometry/geometry_kernels.cpp rays/ray_kernels.cpp)
target_link_libraries(tessera_rasterizer PUBLIC tessera_core PRIVATE fmt::fmt)
