# How code that makes pixels is compiled. This file is also installed, for tessera_add_shaders. It sets no variable,
# because a project that adds Tessera as a subdirectory would not see one.

# These come after a host project's own flags, and so win. SHELL: keeps CMake from dropping one as a duplicate.
function(tessera_set_float_rules target)
  target_compile_options(${target} PRIVATE "SHELL:-fno-fast-math -ffp-contract=off -fno-math-errno")
endfunction()

function(tessera_list_isas result)
  if(EMSCRIPTEN)
    set(${result} scalar wasm PARENT_SCOPE)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(${result} scalar avx2 avx512 PARENT_SCOPE)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    set(${result} scalar neon PARENT_SCOPE)
  else()
    set(${result} scalar PARENT_SCOPE)
  endif()
endfunction()

# The compiler's flags for one instruction set.
function(tessera_isa_flags isa result)
  set(flags_avx2 "-mavx2 -mbmi -mbmi2 -mpopcnt")
  set(flags_avx512 "-mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl -mbmi -mbmi2 -mpopcnt")
  set(flags_wasm "-msimd128")
  set(${result} "${flags_${isa}} -fno-tree-vectorize" PARENT_SCOPE)
endfunction()

# Compiles `target` for one instruction set, in that set's namespace.
function(tessera_set_isa target isa)
  tessera_isa_flags(${isa} flags)
  string(TOUPPER ${isa} upper)
  target_compile_definitions(${target} PRIVATE TESSERA_LANES_${upper})
  target_compile_options(${target} PRIVATE "SHELL:${flags}")
  target_link_libraries(${target} PRIVATE xsimd)
endfunction()

# tessera_add_shaders(<target> SOURCES <file>...)
#
# Compiles the sources once per instruction set, by the rules of Tessera's own kernels, and adds them to the target.
# They get the target's include folders, definitions and options.
function(tessera_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" SOURCES)
  if(NOT TARGET ${target} OR NOT ARG_SOURCES OR ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: tessera_add_shaders(<existing target> SOURCES <file>...)")
  endif()
  find_package(xsimd REQUIRED)
  tessera_list_isas(isas)
  foreach(isa IN LISTS isas)
    set(objects ${target}_shaders_${isa})
    if(NOT TARGET ${objects})
      add_library(${objects} OBJECT)
      set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
      target_link_libraries(${objects} PRIVATE tessera::tessera)
      foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
        set_property(TARGET ${objects} APPEND PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
      endforeach()
      tessera_set_float_rules(${objects})
      tessera_set_isa(${objects} ${isa})
      # At link time, a shader could be inlined into the host's code and take on its rules.
      target_compile_options(${objects} PRIVATE -fno-lto)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
    endif()
    target_sources(${objects} PRIVATE ${ARG_SOURCES})
  endforeach()
endfunction()
