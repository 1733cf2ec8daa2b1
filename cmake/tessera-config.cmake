# What find_package(tessera) reads. It gives the target tessera::tessera and the function tessera_add_shaders.
include(CMakeFindDependencyMacro)
find_dependency(glm)

include(${CMAKE_CURRENT_LIST_DIR}/tessera-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/kernels.cmake)
