find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(tessera_peer
  agreement.cpp
  gl.cpp
  gl_environment.cpp
  gl_materials.cpp
  gl_renderer.cpp
  main.cpp
  scenes.cpp
)
tessera_set_flags(tessera_peer)
target_compile_definitions(tessera_peer PRIVATE TESSERA_PEER_SHADERS="${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(tessera_peer PRIVATE tessera_cli_parts OpenGL::EGL OpenGL::OpenGL)
set_target_properties(tessera_peer PROPERTIES OUTPUT_NAME tessera-peer RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
