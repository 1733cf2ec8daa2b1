# For code that runs for a moment around each frame: one lightly optimised translation unit compiles in a third of the
# time. The private names in such a target's sources must differ.
function(tessera_build_as_glue target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endfunction()

add_subdirectory(common)
add_subdirectory(cli)
add_subdirectory(manual)
add_subdirectory(viewer)
