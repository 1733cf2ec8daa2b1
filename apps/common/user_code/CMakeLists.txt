# Compiling and running a user's own C++ file.
add_library(tessera_user_code STATIC child_process.cpp learner_file.cpp save_watch.cpp shared_object.cpp)
tessera_set_flags(tessera_user_code)
target_link_libraries(tessera_user_code PUBLIC tessera_exercises PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(tessera_user_code PRIVATE
  TESSERA_GLM_HEADERS="$<JOIN:$<TARGET_PROPERTY:glm::glm,INTERFACE_INCLUDE_DIRECTORIES>,$<COMMA>>")
tessera_build_as_glue(tessera_user_code)
