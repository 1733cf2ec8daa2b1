tessera_add_tests(frame SOURCES exactness_test.cpp tile/frame_test.cpp passes/light_test.cpp mip_level_test.cpp LIBRARIES tessera::tessera)
tessera_add_tests(surfaces
  SOURCES passes/shadow_test.cpp prepare/coincidence_test.cpp tile/blending_test.cpp
  LIBRARIES tessera::tessera)
tessera_add_tests(paths
  SOURCES paths/traced_light_test.cpp passes/history_test.cpp surfaces_test.cpp
  LIBRARIES tessera::tessera)
tessera_add_tests(allocation SOURCES allocation_test.cpp LIBRARIES tessera::tessera)
tessera_add_tests(settings
  SOURCES
    settings/material_table_test.cpp
    settings/presets_test.cpp
    settings/scene_writer_test.cpp
    settings/settings_page_test.cpp
    settings/settings_table_test.cpp
  LIBRARIES tessera::tessera)
target_compile_definitions(settings_tests PRIVATE TESSERA_DOCS_DIR="${PROJECT_SOURCE_DIR}/docs")

tessera_add_tests(looks SOURCES looks_test.cpp LIBRARIES tessera::tessera)
tessera_add_tests(mistakes SOURCES check_test.cpp traps_test.cpp LIBRARIES tessera::tessera)
tessera_add_tests(explain SOURCES inspect/explain_test.cpp inspect/geometry_buffers_test.cpp LIBRARIES tessera::tessera)
target_compile_definitions(explain_tests PRIVATE TESSERA_DOCS_DIR="${PROJECT_SOURCE_DIR}/docs")

tessera_add_tests(embedding
  SOURCES from_memory_test.cpp prepare/prepared_scene_test.cpp prepare/reuse_test.cpp
  LIBRARIES tessera::tessera)
tessera_add_tests(library SOURCES cameras_test.cpp custom_shader_test.cpp library_test.cpp shader_inputs_test.cpp
  LIBRARIES tessera::tessera)
tessera_add_shaders(library_tests SOURCES shaders.cpp shader_inputs.cpp)
foreach(isa IN LISTS TESSERA_ISAS)
  target_compile_options(library_tests_shaders_${isa} PRIVATE -O1)
endforeach()

pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
tessera_add_tests(pictures
  SOURCES pictures/comparison_test.cpp pictures/flip_test.cpp pictures/golden_test.cpp pictures/picture_notes_test.cpp
  LIBRARIES tessera::tessera GTest::gmock PkgConfig::spng)
target_compile_definitions(pictures_tests PRIVATE TESSERA_PROJECT_VERSION="${PROJECT_VERSION}")
