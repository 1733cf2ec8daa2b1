add_test(NAME Docs.CourseChapters COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_chapters.py)
add_test(NAME Docs.CourseDiagrams COMMAND ${PROJECT_SOURCE_DIR}/scripts/diagrams/draw.py --check)
add_test(NAME Docs.CourseNumbers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_numbers.py $<TARGET_FILE:tessera_cli>)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/course/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME Docs.Course.${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/docs/run_samples.py ${PROJECT_BINARY_DIR} ${page})
endforeach()
