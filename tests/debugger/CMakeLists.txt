find_program(TESSERA_GDB gdb REQUIRED)

add_test(NAME Debugger.Tour COMMAND ${TESSERA_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_tour.py $<TARGET_FILE:tessera_cli>)
