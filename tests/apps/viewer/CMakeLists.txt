foreach(name IN ITEMS visit edits shader split no_display)
  add_test(NAME Viewer.${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window_test.py $<TARGET_FILE:tessera_cli> -k ${name})
  set_tests_properties(Viewer.${name} PROPERTIES ENVIRONMENT PYTHONDONTWRITEBYTECODE=1)
endforeach()
