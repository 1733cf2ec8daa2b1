option(TESSERA_OPTIMIZE_LANES "Optimise the vector kernels even in a Debug build; the scalar ones stay steppable" OFF)

find_package(xsimd REQUIRED)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(TESSERA_ISAS scalar avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(TESSERA_ISAS scalar neon)
else()
  set(TESSERA_ISAS scalar)
endif()
set(TESSERA_FLAGS_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
set(TESSERA_FLAGS_avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl -mbmi -mbmi2 -mpopcnt)

# A stray double would round differently from the lanes. GCC cannot see that one loop fills what the next one reads.
set(TESSERA_KERNEL_WARNINGS -Wdouble-promotion $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# Compiles the given sources once per instruction set, each time in that set's namespace, and adds them to `target`.
function(tessera_add_kernels target)
  foreach(isa IN LISTS TESSERA_ISAS)
    set(objects ${target}_${isa})
    string(TOUPPER ${isa} upper)
    add_library(${objects} OBJECT ${ARGN})
    tessera_set_flags(${objects})
    target_include_directories(${objects} PRIVATE ${TESSERA_INCLUDE_DIR})
    target_link_libraries(${objects} PRIVATE xsimd)
    target_compile_definitions(${objects} PRIVATE TESSERA_LANES_${upper})
    target_compile_options(${objects} PRIVATE ${TESSERA_FLAGS_${isa}} -fno-tree-vectorize ${TESSERA_KERNEL_WARNINGS})
    if(TESSERA_OPTIMIZE_LANES AND NOT isa STREQUAL scalar)
      target_compile_options(${objects} PRIVATE -O2)
    endif()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()
