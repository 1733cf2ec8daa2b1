tessera_add_tests(rasterizer SOURCES coverage/coverage_test.cpp LIBRARIES tessera::tessera)
