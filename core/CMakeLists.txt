find_package(Threads REQUIRED)
pkg_check_modules(OpenEXR REQUIRED IMPORTED_TARGET OpenEXR)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_file(TESSERA_FONT_FILE DejaVuSans.ttf PATHS /usr/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF truetype REQUIRED)

tessera_add_folder(core
  platform/buffer.cpp
  exact_double.cpp
  io/exr_files.cpp
  files.cpp
  platform/float_environment.cpp
  io/float_image_files.cpp
  image_files.cpp
  isa.cpp
  labels.cpp
  nearest_name.cpp
  platform/cores.cpp
  platform/parallel.cpp
  platform/thread_pool.cpp
  text.cpp)
target_link_libraries(tessera_core PUBLIC glm::glm PRIVATE fmt::fmt Threads::Threads)
target_link_libraries(tessera_core PRIVATE PkgConfig::OpenEXR PkgConfig::spng)
target_include_directories(tessera_core SYSTEM PRIVATE ${STB_INCLUDE_DIR})
# A damaged JPEG can overflow stb_image's integers, and must still give the same texels in every build.
set_source_files_properties(image_files.cpp PROPERTIES COMPILE_OPTIONS -fwrapv)
set_source_files_properties(labels.cpp PROPERTIES
  COMPILE_DEFINITIONS TESSERA_FONT_FILE="${TESSERA_FONT_FILE}" OBJECT_DEPENDS ${TESSERA_FONT_FILE})

find_package(TBB QUIET)
option(TESSERA_WITH_TBB "Share oneTBB's threads with the host program" ${TBB_FOUND})
if(TESSERA_WITH_TBB)
  find_package(TBB REQUIRED)
  target_link_libraries(tessera_core PRIVATE TBB::tbb)
  set_source_files_properties(platform/parallel.cpp PROPERTIES COMPILE_DEFINITIONS TESSERA_WITH_TBB)
endif()
