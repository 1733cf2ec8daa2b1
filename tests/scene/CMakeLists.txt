find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

tessera_add_tests(gltf
  SOURCES
    gltf/bad_input_test.cpp
    gltf/geometry_test.cpp
    gltf/materials_test.cpp
    gltf/gltf_model.cpp
    gltf/pointer_test.cpp
    gltf/pose_test.cpp
    gltf/repair_test.cpp
  LIBRARIES tessera::tessera meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
if(TESSERA_WITH_DRACO)
  find_package(draco REQUIRED)
  target_sources(gltf_tests PRIVATE gltf/draco_test.cpp)
  target_link_libraries(gltf_tests PRIVATE draco::draco)
endif()

tessera_add_tests(scene
  SOURCES
    builtin/builtin_test.cpp
    preparation/mesh_preparation_test.cpp
    obj/obj_test.cpp
    ply/ply_test.cpp
    stl/stl_test.cpp
    toml/scene_file_test.cpp
  LIBRARIES tessera::tessera)
