file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME Docs.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_samples.py ${PROJECT_BINARY_DIR} ${page})
  if(skip_missing_parts)
    set_tests_properties(Docs.${name} ${skip_missing_parts})
  endif()
endforeach()

add_test(NAME Docs.RunnerFindsEachFault
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_samples.py ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/faulty_page.md)
set_tests_properties(Docs.RunnerFindsEachFault PROPERTIES PASS_REGULAR_EXPRESSION "\n11 faults")
