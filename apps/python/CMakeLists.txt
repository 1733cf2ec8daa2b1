find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

Python_add_library(tessera_python MODULE WITH_SOABI
  binding/brdfs.cpp
  binding/module.cpp
  binding/pictures.cpp
  binding/renderer.cpp
  binding/scenes.cpp
  binding/settings.cpp
)
tessera_set_flags(tessera_python)
tessera_build_as_glue(tessera_python)
target_link_libraries(tessera_python PRIVATE tessera_app pybind11::headers)
set(package ${PROJECT_BINARY_DIR}/python/tessera)
set_target_properties(tessera_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)

if(SKBUILD)
  include(wheel.cmake)
else()
  # For work on the package: build this target by name, and put the build's python/ folder on PYTHONPATH.
  set_target_properties(tessera_python PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(tessera_python tessera_cli)
  file(MAKE_DIRECTORY ${package}/bin)
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/tessera ${package}/bin/tessera SYMBOLIC)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} tessera/*.py tessera_command/*.py)
  file(MAKE_DIRECTORY ${package}_command)
  foreach(source IN LISTS sources)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${source} ${PROJECT_BINARY_DIR}/python/${source} SYMBOLIC)
  endforeach()
endif()
