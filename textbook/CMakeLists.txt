tessera_add_folder(textbook
  clipping.cpp
  display.cpp
  lighting.cpp
  matrices.cpp
  normals.cpp
  pipeline.cpp
  rasterization.cpp
  shadows.cpp
  surface.cpp
  textures.cpp
  vertices.cpp
  world.cpp
)
target_link_libraries(tessera_textbook PUBLIC tessera_scene)

# What docs/debugging.md steps through. With a `main` of its own, nothing stands above the renderer in a backtrace.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL Debug AND NOT CMAKE_CROSSCOMPILING)
  add_executable(textbook-tour ${PROJECT_SOURCE_DIR}/examples/textbook_triangle.cpp)
  tessera_set_flags(textbook-tour)
  target_link_libraries(textbook-tour PRIVATE tessera::tessera)
  set_target_properties(textbook-tour PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
