find_package(CLI11 REQUIRED)

# What the command line and the viewer share.
add_library(tessera_app STATIC
  arguments.cpp
  help.cpp
  open_scene.cpp
  platform.cpp
  terminal.cpp
  textbook_job.cpp
)
tessera_set_flags(tessera_app)
target_include_directories(tessera_app PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(tessera_app PUBLIC tessera::tessera fmt::fmt PRIVATE CLI11::CLI11)
target_include_directories(tessera_app SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})
tessera_build_as_glue(tessera_app)

add_subdirectory(exercises)
add_subdirectory(lessons)
add_subdirectory(python_answers)
add_subdirectory(user_code)
