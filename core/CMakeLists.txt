find_package(Threads REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_file(TESSERA_FONT_FILE DejaVuSans.ttf PATHS /usr/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF truetype REQUIRED)

tessera_add_folder(core
  platform/buffer.cpp
  exact_double.cpp
  files.cpp
  platform/cpu_features.cpp
  platform/float_environment.cpp
  io/float_colors.cpp
  io/float_image_files.cpp
  io/jpeg/encode_jpeg.cpp
  io/jpeg/huffman.cpp
  io/jpeg/scans.cpp
  io/jpeg/segments.cpp
  io/jpeg/texels.cpp
  io/png/common_png.cpp
  io/png/deflate.cpp
  io/png/encode_png.cpp
  io/png/png_notes.cpp
  io/png/prefix_codes.cpp
  io/radiance_files.cpp
  io/stb_files.cpp
  io/hex_color.cpp
  image_files.cpp
  isa.cpp
  labels.cpp
  math/box_tree.cpp
  nearest_name.cpp
  platform/cores.cpp
  platform/parallel.cpp
  platform/thread_pool.cpp
  text.cpp)
target_link_libraries(tessera_core PUBLIC glm::glm PRIVATE fmt::fmt Threads::Threads)
target_link_libraries(tessera_core PRIVATE PkgConfig::libdeflate PkgConfig::spng)
target_include_directories(tessera_core SYSTEM PRIVATE ${STB_INCLUDE_DIR} PUBLIC ${FAST_FLOAT_INCLUDE_DIR})
# stb's integers can overflow, and must still give the same result in every build.
set_source_files_properties(io/stb_files.cpp io/jpeg/encode_jpeg.cpp PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift")

# Unlike the kernels that draw, these hold no float that the vectoriser could fuse.
tessera_add_kernels(core io/image_kernels.cpp)
set_source_files_properties(io/image_kernels.cpp PROPERTIES COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:-O3>;-ftree-vectorize")

set(embed_file ${PROJECT_SOURCE_DIR}/cmake/embed_file.cmake)
add_custom_command(OUTPUT font_file.inc DEPENDS ${TESSERA_FONT_FILE} ${embed_file} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DINPUT=${TESSERA_FONT_FILE} -DOUTPUT=font_file.inc -P ${embed_file})
set_source_files_properties(labels.cpp PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/font_file.inc
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR} COMPILE_OPTIONS -Wno-overlength-strings)

pkg_check_modules(OpenEXR QUIET IMPORTED_TARGET OpenEXR)
tessera_optional_part(TESSERA_WITH_OPENEXR "Read and write EXR files" OpenEXR)
if(TESSERA_WITH_OPENEXR)
  target_sources(tessera_core PRIVATE io/exr_files.cpp)
  target_link_libraries(tessera_core PRIVATE PkgConfig::OpenEXR)
else()
  target_sources(tessera_core PRIVATE io/without_exr.cpp)
endif()

pkg_check_modules(libwebp QUIET IMPORTED_TARGET libwebp)
tessera_optional_part(TESSERA_WITH_WEBP "Read and write WebP files" libwebp)
if(TESSERA_WITH_WEBP)
  target_sources(tessera_core PRIVATE io/webp_files.cpp)
  target_link_libraries(tessera_core PRIVATE PkgConfig::libwebp)
else()
  target_sources(tessera_core PRIVATE io/without_webp.cpp)
endif()

find_package(TBB QUIET)
tessera_optional_part(TESSERA_WITH_TBB "Share oneTBB's threads with the host program" TBB)
# Apart in either case, so that builds with and without oneTBB compile the rest alike, and can share a compiler cache.
set_source_files_properties(platform/parallel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(TESSERA_WITH_TBB)
  target_link_libraries(tessera_core PRIVATE TBB::tbb)
  set_source_files_properties(platform/parallel.cpp PROPERTIES COMPILE_DEFINITIONS TESSERA_WITH_TBB)
endif()
