# The build tree links include/tessera/<folder> to each folder, so that sources use the installed names.
set(TESSERA_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${TESSERA_INCLUDE_DIR}/tessera)

# The language level, warnings and floating-point rules of every target in the project.
function(tessera_set_flags target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${TESSERA_WARNINGS_AS_ERRORS}>:-Werror>)
  # GCC 12's vectoriser fuses multiplies and adds in spite of -ffp-contract=off, and Arm always has the instruction.
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${target} PRIVATE -fno-tree-vectorize)
  endif()
endfunction()

# Declares the current folder as the library tessera_<name>.
function(tessera_add_folder name)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${TESSERA_INCLUDE_DIR}/tessera/${name} SYMBOLIC)
  add_library(tessera_${name} STATIC ${ARGN})
  add_library(tessera::${name} ALIAS tessera_${name})
  target_include_directories(tessera_${name} PUBLIC $<BUILD_INTERFACE:${TESSERA_INCLUDE_DIR}>)
  target_compile_definitions(tessera_${name} PRIVATE TESSERA_LANES_SCALAR)
  tessera_set_flags(tessera_${name})
endfunction()
