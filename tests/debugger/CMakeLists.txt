find_program(TESSERA_GDB gdb REQUIRED)

add_executable(tessera_explain_values explain_values.cpp)
tessera_set_flags(tessera_explain_values)
target_link_libraries(tessera_explain_values PRIVATE tessera::tessera fmt::fmt)
add_test(NAME Debugger.Tour
  COMMAND ${TESSERA_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_tour.py ${TESSERA_GDB} $<TARGET_FILE:tessera_explain_values>)
