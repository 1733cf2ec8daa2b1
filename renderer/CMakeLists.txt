pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

tessera_add_folder(renderer
  picture.cpp
  setting_fields.cpp
  setting_rows.cpp
  setting_text.cpp
  settings_table.cpp
)
add_library(tessera::tessera ALIAS tessera_renderer)
target_link_libraries(tessera_renderer
  PUBLIC tessera::core tessera::rasterizer tessera::shading tessera::scene
  PRIVATE fmt::fmt PkgConfig::xxhash)
# TODO: renderer/settings.hpp and scene/animation.hpp both declare `Interpolation`. Rename one, then drop this line and
# EXCLUDE_FROM_ALL in tests/CMakeLists.txt.
set_target_properties(tessera_renderer PROPERTIES EXCLUDE_FROM_ALL ON)
