set(TESSERA_FUZZ_SECONDS 600 CACHE STRING "How long a run_fuzz_<name> target runs")
add_custom_target(fuzzers)

# Beside the tests, only the folders that read files tell the fuzzers which branches they take: counting them in the
# kernels too, or tracing comparisons, would slow the tests several times over.
if(TESSERA_BUILD_TESTS)
  foreach(folder core scene)
    target_compile_options(tessera_${folder} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  endforeach()
endif()

# Builds fuzz_<name> from fuzz_<name>.cpp. It starts from seeds/<name>, with <name>.dict if there is one, and further
# arguments are its flags. The target run_fuzz_<name> is a long run, which keeps its corpus and its findings in the
# build folder. The test Fuzz.<name> is a short one, with a fixed random seed.
function(tessera_add_fuzzer name)
  add_executable(fuzz_${name} fuzz_${name}.cpp)
  tessera_set_flags(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE tessera::tessera -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})

  set(seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  set(flags -timeout=10 ${ARGN})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict)
    list(APPEND flags -dict=${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict)
  endif()
  add_custom_target(run_fuzz_${name}
    COMMAND ${CMAKE_COMMAND} -E make_directory corpus/${name}
    COMMAND fuzz_${name} -max_total_time=${TESSERA_FUZZ_SECONDS} ${flags} corpus/${name} ${seeds}
    USES_TERMINAL)

  # Given as a folder, the seeds would be joined by the inputs that the run finds.
  file(GLOB seed_files CONFIGURE_DEPENDS ${seeds}/*)
  list(JOIN seed_files "," seed_files)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/short/${name})
  add_test(NAME Fuzz.${name} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/short/${name}
    COMMAND fuzz_${name} -seed=1 -runs=20000 -max_total_time=15 ${flags} -seed_inputs=${seed_files})
  set_tests_properties(Fuzz.${name} PROPERTIES LABELS fuzz)
endfunction()

# A few bytes can be a large EXR image of one colour.
tessera_add_fuzzer(float_image -rss_limit_mb=8192)
tessera_add_fuzzer(gltf)
tessera_add_fuzzer(obj)
tessera_add_fuzzer(ply)
tessera_add_fuzzer(scene_file)
tessera_add_fuzzer(stl)
tessera_add_fuzzer(texture)

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS fuzz_*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM fuzzer)
  if(NOT TARGET ${fuzzer})
    message(SEND_ERROR "${source} needs a call of tessera_add_fuzzer, or nothing would run it.")
  endif()
endforeach()
