# Debian builds its C++ libraries for libstdc++, so a build with libc++ cannot link them. The preset `libcxx` has CMake
# read this file first. fmt and toml++ are made from their headers, and find_package leaves these targets as they are.
add_library(fmt::fmt INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
file(CONFIGURE OUTPUT toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
add_library(toml SHARED ${PROJECT_BINARY_DIR}/toml.cpp)
add_library(tomlplusplus::tomlplusplus ALIAS toml)
target_compile_definitions(toml PUBLIC TOML_HEADER_ONLY=0)
target_compile_features(toml PUBLIC cxx_std_20)
target_compile_options(toml PRIVATE -O0)

# GoogleTest is built from Debian's copy of its source.
include(FetchContent)
set(INSTALL_GTEST OFF CACHE BOOL "")
FetchContent_Declare(GTest SOURCE_DIR /usr/src/googletest SYSTEM OVERRIDE_FIND_PACKAGE)
FetchContent_MakeAvailable(GTest)
foreach(target gtest gtest_main gmock gmock_main)
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  target_compile_options(${target} PRIVATE -O0)
endforeach()
