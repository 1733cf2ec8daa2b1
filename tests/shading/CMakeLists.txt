tessera_add_tests(shading
  SOURCES
    block_compression_test.cpp
  LIBRARIES tessera::shading)
