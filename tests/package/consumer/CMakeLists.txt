# A user's project. check_package.sh copies it, and writes get_tessera.cmake from each recipe in docs/installing.md.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

include(get_tessera.cmake)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tessera::tessera)
tessera_add_shaders(consumer SOURCES multiply_add.cpp)
