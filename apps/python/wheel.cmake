# What a wheel holds beside the Python sources: the module, the command, and the libraries of both.
find_program(TESSERA_PATCHELF patchelf REQUIRED)

install(TARGETS tessera_python DESTINATION tessera COMPONENT wheel)
install(TARGETS tessera_cli DESTINATION tessera/bin COMPONENT wheel)
# The command compiles users' C++ files against these.
foreach(header IN LISTS TESSERA_PUBLIC_HEADERS)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${PROJECT_SOURCE_DIR}/${header} DESTINATION tessera/include/tessera/${folder} COMPONENT wheel)
endforeach()
install(FILES ${PROJECT_SOURCE_DIR}/scripts/tessera_gdb.py DESTINATION tessera/share/tessera COMPONENT wheel)

install(CODE "
  set(patchelf [[${TESSERA_PATCHELF}]])
  set(built_module [[$<TARGET_FILE:tessera_python>]])
  set(built_command [[$<TARGET_FILE:tessera_cli>]])" COMPONENT wheel)
install(SCRIPT carry_libraries.cmake COMPONENT wheel)
