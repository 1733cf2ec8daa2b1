# Exercises in Python. They run in the user's own interpreter, so the build needs none.
set(solutions_file ${PROJECT_SOURCE_DIR}/course/exercises/solutions.py)
file(READ ${solutions_file} solutions)
file(READ answer_calls.py script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${solutions_file} answer_calls.py)
configure_file(python_texts.cpp.in python_texts.cpp @ONLY)

add_library(tessera_python_answers STATIC
  ${CMAKE_CURRENT_BINARY_DIR}/python_texts.cpp
  interpreter.cpp
  python_file.cpp
  python_source.cpp
)
tessera_set_flags(tessera_python_answers)
target_link_libraries(tessera_python_answers PUBLIC tessera_exercises)
tessera_build_as_glue(tessera_python_answers)
