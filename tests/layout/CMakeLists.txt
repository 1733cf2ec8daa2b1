find_program(TESSERA_PYTHON python3 REQUIRED)

add_test(NAME Layout.IncludesKeepTheirOrder
  COMMAND ${TESSERA_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/include_order.py ${PROJECT_SOURCE_DIR})
add_test(NAME Layout.IncludeCheckFindsEachFault
  COMMAND ${TESSERA_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/include_order_test.py)
