add_test(NAME Package.PublicHeadersIncludeNoOthers
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_headers.cmake WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
