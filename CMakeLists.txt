cmake_minimum_required(VERSION 3.25)

file(STRINGS renderer/version.hpp tessera_version REGEX "kVersion =")
string(REGEX MATCH "[0-9]+[.][0-9]+[.][0-9]+" tessera_version "${tessera_version}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS renderer/version.hpp)
project(tessera VERSION ${tessera_version} DESCRIPTION "A readable, fast and bit-exact CPU rasterizer" LANGUAGES CXX)

option(TESSERA_BUILD_APPS "Build the command line and the viewer" ${PROJECT_IS_TOP_LEVEL})
option(TESSERA_INSTALL "Add Tessera to what `cmake --install` installs" ${PROJECT_IS_TOP_LEVEL})
option(TESSERA_BUILD_TESTS "Build the tests" OFF)
option(TESSERA_BUILD_FUZZERS "Build the libFuzzer targets; use the fuzz preset" OFF)
option(TESSERA_BUILD_EXACTNESS_TESTS "Build the tests that need only the library, even without the others" OFF)
option(TESSERA_BUILD_BENCHMARKS "Build the benchmarks under bench/" OFF)
option(TESSERA_OPTIMIZE_LANES "Optimise the vector kernels even in a Debug build; the scalar ones stay steppable" OFF)
option(TESSERA_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

include(cmake/public_headers.cmake)
include(cmake/targets.cmake)

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(xsimd REQUIRED)

# Always shared, and bound to its own functions. In a static library, the linker could swap an inline function or a GLM
# template for the host program's copy, compiled with other floating-point rules.
add_library(tessera SHARED)
add_library(tessera::tessera ALIAS tessera)
# Public structs grow from version to version, so a program must not load a library that it was not compiled for.
set_target_properties(tessera PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION})
# Only ELF lets a program replace a library's functions.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  target_link_options(tessera PRIVATE LINKER:-Bsymbolic-functions)
endif()
target_compile_features(tessera PUBLIC cxx_std_20)
target_include_directories(tessera PUBLIC $<BUILD_INTERFACE:${TESSERA_INCLUDE_DIR}>)
target_link_libraries(tessera PUBLIC glm::glm)

add_subdirectory(core)
add_subdirectory(rasterizer)
add_subdirectory(shading)
add_subdirectory(scene)
add_subdirectory(renderer)

if(TESSERA_BUILD_APPS)
  add_subdirectory(apps)
endif()

if(TESSERA_BUILD_APPS AND TESSERA_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(TESSERA_INSTALL)
  include(cmake/install.cmake)
endif()
if(TESSERA_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(cmake/packages.cmake)
endif()

if(TESSERA_BUILD_TESTS OR TESSERA_BUILD_EXACTNESS_TESTS)
  enable_testing()
  add_subdirectory(tests/exactness)
  if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(tests/threads)
  endif()
  if(CMAKE_BUILD_TYPE STREQUAL Debug AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(tests/debugger)
  endif()
  if(TESSERA_BUILD_APPS)
    add_subdirectory(tests/missing_parts)
  endif()
endif()

if(TESSERA_BUILD_TESTS)
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
if(TESSERA_BUILD_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
