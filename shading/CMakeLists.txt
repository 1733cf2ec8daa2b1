tessera_add_folder(shading
  block_compression.cpp)
target_link_libraries(tessera_shading PUBLIC tessera::core)
