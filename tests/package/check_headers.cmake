# A public header may include only other public ones, the standard library, and what the docs ask users to install.
cmake_minimum_required(VERSION 3.25)
include(cmake/public_headers.cmake)

foreach(header IN LISTS TESSERA_PUBLIC_HEADERS)
  file(STRINGS ${header} includes REGEX "^#include")
  list(FILTER includes EXCLUDE REGEX "<([a-z_]+|immintrin.h|arm_neon.h|wasm_simd128.h|(glm|xsimd|gtest|gmock)/.+)>")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "#include <tessera/(.+)>.*" "\\1" included "${line}")
    if(NOT included IN_LIST TESSERA_PUBLIC_HEADERS)
      message(SEND_ERROR "${header} is public, but this is not: ${line}")
    endif()
  endforeach()
endforeach()
