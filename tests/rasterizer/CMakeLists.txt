tessera_add_tests(rasterizer SOURCES coverage_test.cpp LIBRARIES tessera::tessera)
