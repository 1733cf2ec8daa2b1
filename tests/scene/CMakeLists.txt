find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

tessera_add_tests(gltf
  SOURCES
    gltf_bad_input_test.cpp
    gltf_geometry_test.cpp
    gltf_materials_test.cpp
    gltf_model.cpp
    gltf_pose_test.cpp
  LIBRARIES tessera::tessera draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)

tessera_add_tests(scene
  SOURCES
    builtin_test.cpp
    mesh_preparation_test.cpp
    obj_test.cpp
    scene_file_test.cpp
  LIBRARIES tessera::tessera)
