set(TESSERA_FUZZ_SECONDS 600 CACHE STRING "How long a run_fuzz_<name> target runs")
add_custom_target(fuzzers)

# Builds fuzz_<name> from fuzz_<name>.cpp. The target run_fuzz_<name> runs it from seeds/<name>, with <name>.dict if
# there is one, and keeps its corpus and its findings in the build folder. Further arguments are its flags.
function(tessera_add_fuzzer name)
  add_executable(fuzz_${name} fuzz_${name}.cpp)
  tessera_set_flags(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE tessera::tessera -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})

  set(flags -max_total_time=${TESSERA_FUZZ_SECONDS} -timeout=10 ${ARGN})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict)
    list(APPEND flags -dict=${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict)
  endif()
  add_custom_target(run_fuzz_${name}
    COMMAND ${CMAKE_COMMAND} -E make_directory corpus/${name}
    COMMAND fuzz_${name} ${flags} corpus/${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}
    USES_TERMINAL)
endfunction()

# OpenEXR allocates what an attribute claims, before it finds that the file is shorter.
tessera_add_fuzzer(float_image -rss_limit_mb=8192)
tessera_add_fuzzer(gltf)
tessera_add_fuzzer(obj)
tessera_add_fuzzer(scene_file)
