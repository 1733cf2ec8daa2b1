tessera_add_tests(shading
  SOURCES
    texture/block_compression_test.cpp
    texture/lazy_plane_test.cpp
    light/prefiltered_maps_test.cpp
    brdf/brdf_test.cpp
    surface/thin_film_test.cpp
    formulas_test.cpp
  LIBRARIES tessera::tessera)
