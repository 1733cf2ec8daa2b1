# These tests need nothing but the library, so that they are cheap to build with other compilers and for other CPUs.
find_program(TESSERA_PYTHON python3 REQUIRED)

add_executable(tessera_hashes hashes.cpp)
tessera_set_flags(tessera_hashes)
target_link_libraries(tessera_hashes PRIVATE tessera::tessera fmt::fmt)
target_compile_definitions(tessera_hashes PRIVATE TESSERA_WITH_DRACO=$<BOOL:${TESSERA_WITH_DRACO}>)
set_target_properties(tessera_hashes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
foreach(isa IN LISTS TESSERA_ISAS)
  add_test(NAME Exactness.GoldenHashes.${isa} COMMAND tessera_hashes ${CMAKE_CURRENT_SOURCE_DIR}/goldens.txt ${isa})
  set_tests_properties(Exactness.GoldenHashes.${isa} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
add_test(NAME Exactness.QuickGoldenHashes COMMAND tessera_hashes ${CMAKE_CURRENT_SOURCE_DIR}/quick_goldens.txt)

tessera_add_shaders(tessera_hashes SOURCES
  ../../examples/brushed_shader.cpp ../../examples/mosaic_shader.cpp ../../examples/toon_shader.cpp
  ../../examples/waves_shader.cpp)
foreach(isa IN LISTS TESSERA_ISAS)
  # Most of the time goes on the headers.
  set_target_properties(tessera_hashes_shaders_${isa} PROPERTIES UNITY_BUILD ON)
endforeach()
add_test(NAME Exactness.ShaderGoldenHashes COMMAND tessera_hashes ${CMAKE_CURRENT_SOURCE_DIR}/shader_goldens.txt)

if(NOT CMAKE_BUILD_TYPE STREQUAL Debug AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME Exactness.SlowGoldenHashes COMMAND tessera_hashes ${CMAKE_CURRENT_SOURCE_DIR}/slow_goldens.txt)
endif()

# Adds a test that runs check_objects.py on the object files of the given targets.
function(tessera_check_objects name)
  set(lines "")
  foreach(target IN LISTS ARGN)
    string(APPEND lines "${target} $<JOIN:$<TARGET_OBJECTS:${target}>,\n${target} >\n")
  endforeach()
  file(GENERATE OUTPUT ${name}.txt CONTENT "${lines}")
  add_test(NAME Exactness.${name}
    COMMAND ${TESSERA_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_objects.py ${TESSERA_LD} ${TESSERA_OBJDUMP} ${name}.txt)
endfunction()

# GNU's, even beside Clang: the script reads its output.
find_program(TESSERA_LD NAMES ${CMAKE_LIBRARY_ARCHITECTURE}-ld ld REQUIRED)
find_program(TESSERA_OBJDUMP NAMES ${CMAKE_LIBRARY_ARCHITECTURE}-objdump objdump REQUIRED)

set(library_targets "")
foreach(folder core rasterizer shading scene renderer)
  get_directory_property(targets DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL OBJECT_LIBRARY)
      list(APPEND library_targets ${target})
    endif()
  endforeach()
endforeach()
tessera_check_objects(ObjectFiles ${library_targets})

if(avx2 IN_LIST TESSERA_ISAS)
  add_library(faulty_avx2 OBJECT faulty_kernel.cpp)
  target_compile_options(faulty_avx2 PRIVATE -O1 -mavx2 -mfma -fno-sanitize=all)
  tessera_check_objects(ObjectCheckFindsEachFault faulty_avx2)
  set_tests_properties(Exactness.ObjectCheckFindsEachFault PROPERTIES
    PASS_REGULAR_EXPRESSION "sinf.*tessera::leaks_avx.*tessera::avx2::fuses.*\n3 faults")
endif()
