# Compiling and running a user's own C++ file.
add_library(tessera_user_code STATIC
  child_process.cpp
  learner_file.cpp
  save_watch.cpp
  shader_file.cpp
  shader_flags.cpp
  shared_object.cpp
)
tessera_set_flags(tessera_user_code)
target_link_libraries(tessera_user_code PUBLIC tessera_exercises tessera_python_answers PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(tessera_user_code SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})

set(isa_flags "")
foreach(isa IN LISTS TESSERA_ISAS)
  tessera_isa_flags(${isa} flags)
  string(TOUPPER ${isa} upper)
  string(APPEND isa_flags "{\"${isa}\", \"-DTESSERA_LANES_${upper} ${flags}\"},")
endforeach()
file(CONFIGURE OUTPUT isa_flags.hpp @ONLY CONTENT [[
#pragma once
#include <map>
#include <string_view>
inline const std::map<std::string_view, const char*> kIsaFlags = {@isa_flags@};
]])
target_include_directories(tessera_user_code PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

target_compile_definitions(tessera_user_code PRIVATE
  TESSERA_GLM_HEADERS="$<JOIN:$<TARGET_PROPERTY:glm::glm,INTERFACE_INCLUDE_DIRECTORIES>,$<COMMA>>"
  TESSERA_XSIMD_HEADERS="$<JOIN:$<TARGET_PROPERTY:xsimd,INTERFACE_INCLUDE_DIRECTORIES>,$<COMMA>>")
tessera_build_as_glue(tessera_user_code)
