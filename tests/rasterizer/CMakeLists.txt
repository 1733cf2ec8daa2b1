tessera_add_tests(rasterizer
  SOURCES coverage/coverage_test.cpp fragments/queue_test.cpp fragments/runs_test.cpp rays/rays_test.cpp
  LIBRARIES tessera::tessera)
tessera_add_shaders(rasterizer_tests SOURCES fragments/on_lanes_kernels.cpp)
