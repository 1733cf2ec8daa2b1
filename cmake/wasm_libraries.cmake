# Nobody packages Tessera's libraries for WebAssembly, so the preset `wasm` has CMake read this file first. It makes
# their targets from Debian's headers and from the sources that scripts/wasm-toolchain.sh fetched.
enable_language(C)
set(sources ${TESSERA_WASM_TOOLCHAIN}/sources)
add_compile_options(-fwasm-exceptions -msimd128)
# All is linked into one file, where code that could be moved is only slower.
set(CMAKE_CXX_COMPILE_OPTIONS_PIC "")
set(CMAKE_CXX_COMPILE_OPTIONS_PIE "")

# The headers are linked in one by one, for /usr/include would bring its C library along.
set(headers ${PROJECT_BINARY_DIR}/libraries/include)
file(MAKE_DIRECTORY ${headers})
foreach(name fast_float glm nlohmann spng.h stb toml++ xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
foreach(name fmt xsimd)
  file(CREATE_LINK ${TESSERA_WASM_TOOLCHAIN}/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${headers})
set(FAST_FLOAT_INCLUDE_DIR ${headers})
set(STB_INCLUDE_DIR ${headers}/stb)
set(CMAKE_FIND_ROOT_PATH /)

# From here on, a library is found if its target exists. spng only reads a PNG's notes, which the module never does.
foreach(package draco fmt glm meshoptimizer nlohmann_json pkgconfig threads tomlplusplus xsimd)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake)
endforeach()
set(CMAKE_DISABLE_FIND_PACKAGE_TBB ON)
macro(pkg_check_modules name)
  if(TARGET PkgConfig::${name})
    set(${name}_FOUND ON)
  endif()
endmacro()
foreach(target glm::glm nlohmann_json::nlohmann_json PkgConfig::spng PkgConfig::xxhash Threads::Threads xsimd)
  add_library(${target} INTERFACE IMPORTED)
endforeach()
target_compile_definitions(PkgConfig::xxhash INTERFACE XXH_INLINE_ALL)

# tessera_wasm_library(<target> <folder> <pattern>...)
function(tessera_wasm_library target folder)
  string(MAKE_C_IDENTIFIER ${target} name)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB files ${ARGN})
  add_library(${name} STATIC ${files})
  add_library(${target} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${folder})
  target_compile_options(${name} PRIVATE -w)
  set_target_properties(${name} PROPERTIES CXX_STANDARD 20)
endfunction()

set(folder ${PROJECT_BINARY_DIR}/libraries)
add_library(fmt::fmt INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY FMT_USE_LOCALE=0)

file(CONFIGURE OUTPUT ${folder}/toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
tessera_wasm_library(tomlplusplus::tomlplusplus ${folder} toml.cpp)
target_compile_definitions(tomlplusplus__tomlplusplus PUBLIC TOML_HEADER_ONLY=0)

# Of the rest, only what decodes is compiled.
tessera_wasm_library(meshoptimizer::meshoptimizer ${sources}/meshoptimizer/src indexcodec.cpp vertexcodec.cpp)

tessera_wasm_library(PkgConfig::libdeflate ${sources}/libdeflate lib/adler32.c lib/crc32.c lib/utils.c
  lib/deflate_decompress.c lib/zlib_decompress.c)
target_compile_options(PkgConfig__libdeflate PRIVATE -O2)

set(filters alpha_processing cpu dec dec_clip_tables filters lossless rescaler upsampling yuv)
list(TRANSFORM filters REPLACE ".+" "dsp/\\0.c")
set(helpers bit_reader color_cache filters huffman quant_levels_dec random rescaler thread)
list(TRANSFORM helpers REPLACE ".+" "utils/\\0_utils.c")
tessera_wasm_library(PkgConfig::libwebp ${sources}/libwebp/src dec/*.c ${filters} ${helpers} utils/utils.c)
target_include_directories(PkgConfig__libwebp PRIVATE ${sources}/libwebp)

set(features MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER)
list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
list(JOIN features "" features)
file(CONFIGURE OUTPUT ${headers}/draco/draco_features.h CONTENT "${features}")
set(parts attributes/*attribute.cc attributes/*transform.cc compression/decode.cc
  compression/attributes/attributes_decoder.cc compression/attributes/sequential_*decoder.cc
  compression/attributes/sequential_*decoders_controller.cc compression/bit_coders/rans_bit_decoder.cc
  compression/entropy/symbol_decoding.cc compression/mesh/*decoder.cc compression/mesh/*decoder_impl.cc
  compression/point_cloud/point_cloud_decoder.cc core/bit_utils.cc core/bounding_box.cc core/data_buffer.cc
  core/decoder_buffer.cc
  core/divide.cc core/draco_types.cc core/hash_utils.cc core/options.cc core/quantization_utils.cc mesh/*corner_table.cc
  mesh/mesh.cc mesh/mesh_misc_functions.cc metadata/geometry_metadata.cc metadata/metadata.cc metadata/metadata_decoder.cc
  point_cloud/point_cloud.cc)
list(TRANSFORM parts PREPEND draco/)
tessera_wasm_library(draco::draco ${sources}/draco/src ${parts})
set_target_properties(draco__draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_STANDARD 17)
