tessera_add_tests(shading
  SOURCES
    block_compression_test.cpp
    brdf_test.cpp
    formulas_test.cpp
  LIBRARIES tessera::tessera)
