# For code that runs for a moment around each frame: one lightly optimised translation unit compiles in a third of the
# time. The private names in such a target's sources must differ.
function(tessera_build_as_glue target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endfunction()

if(EMSCRIPTEN)
  add_subdirectory(web/binding)
  return()
endif()

find_package(SDL2 2.0.18 QUIET)
# Dear ImGui has no build system of its own. Some packagers give it a CMake package, and others a pkg-config file.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
  pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
endif()
tessera_optional_part(TESSERA_WITH_VIEWER "Build the viewer" SDL2 imgui)

add_subdirectory(common)
add_subdirectory(cli)
add_subdirectory(manual)
if(TESSERA_WITH_VIEWER)
  add_subdirectory(viewer)
endif()
if(TESSERA_WITH_PYTHON)
  add_subdirectory(python)
endif()
