# What find_package(tessera) reads. It gives the target tessera::tessera and the function tessera_add_shaders.
include(CMakeFindDependencyMacro)
find_dependency(glm)

# Found through the link /lib, the targets would look for their headers in /include.
file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR} tessera_config_folder)
include(${tessera_config_folder}/tessera-targets.cmake)
include(${tessera_config_folder}/kernels.cmake)
