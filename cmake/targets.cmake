include(${CMAKE_CURRENT_LIST_DIR}/kernels.cmake)

# The build tree links include/tessera/<folder> to each folder, so that sources use the installed names.
set(TESSERA_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${TESSERA_INCLUDE_DIR}/tessera)

tessera_list_isas(TESSERA_ISAS)
# A stray double would round differently from the lanes. GCC cannot see that one loop fills what the next one reads.
set(TESSERA_KERNEL_WARNINGS -Wdouble-promotion $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# The language level, warnings and floating-point rules of every target in the project.
function(tessera_set_flags target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  tessera_set_float_rules(${target})
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${TESSERA_WARNINGS_AS_ERRORS}>:-Werror>)
  # GCC 12's vectoriser fuses multiplies and adds in spite of -ffp-contract=off. Arm always has the instruction, and
  # x86 gets it from a packager's -m flags or from a host project's.
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" OR NOT PROJECT_IS_TOP_LEVEL
     OR " ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}" MATCHES " -m")
    target_compile_options(${target} PRIVATE -fno-tree-vectorize)
  endif()
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  if(NOT TESSERA_OPTIMIZE_APPS AND folder MATCHES "^(apps|bench)")
    target_compile_options(${target} PRIVATE -O0)
  endif()
  # A host project may hide symbols by default.
  if(NOT PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -fvisibility=default)
  endif()
endfunction()

# Declares an option that is on by default if the named packages, which the caller has looked for, were all found.
function(tessera_optional_part name help)
  set(missing "")
  foreach(package IN LISTS ARGN)
    if(NOT ${package}_FOUND)
      list(APPEND missing ${package})
    endif()
  endforeach()
  list(JOIN missing " and " missing)
  if(NOT missing)
    option(${name} "${help}" ON)
  elseif(${name})
    message(FATAL_ERROR "${name} is on, but ${missing} cannot be found.")
  else()
    option(${name} "${help}" OFF)
    message(STATUS "${name} is off, and ${missing} cannot be found.")
  endif()
endfunction()

# Declares the current folder as tessera_<name>, a part of the library.
function(tessera_add_folder name)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${TESSERA_INCLUDE_DIR}/tessera/${name} SYMBOLIC)
  add_library(tessera_${name} OBJECT ${ARGN})
  target_include_directories(tessera_${name} PUBLIC ${TESSERA_INCLUDE_DIR})
  target_compile_definitions(tessera_${name} PRIVATE TESSERA_LANES_SCALAR)
  tessera_set_flags(tessera_${name})
  # Most of the time goes on headers, so sources are compiled in groups. A folder's private names must differ.
  set_target_properties(tessera_${name} PROPERTIES UNITY_BUILD ON)
  target_link_libraries(tessera PRIVATE tessera_${name})
endfunction()

# Compiles a folder's kernels once per instruction set, and adds them to the library.
function(tessera_add_kernels folder)
  foreach(isa IN LISTS TESSERA_ISAS)
    set(objects ${folder}_${isa})
    add_library(${objects} OBJECT ${ARGN})
    tessera_set_flags(${objects})
    tessera_set_isa(${objects} ${isa})
    target_include_directories(${objects} PRIVATE ${TESSERA_INCLUDE_DIR})
    target_compile_options(${objects} PRIVATE ${TESSERA_KERNEL_WARNINGS})
    if(TESSERA_OPTIMIZE_LANES AND NOT isa STREQUAL scalar)
      target_compile_options(${objects} PRIVATE -O2)
    endif()
    target_sources(tessera PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()
