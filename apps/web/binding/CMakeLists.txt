# The engine of the JavaScript module. Of the apps' code it takes what needs no terminal, process or thread.
set(apps ${PROJECT_SOURCE_DIR}/apps)
add_library(tessera_app STATIC ${apps}/common/open_scene.cpp ${apps}/common/terminal.cpp ${apps}/common/textbook_job.cpp)
tessera_set_flags(tessera_app)
target_include_directories(tessera_app PUBLIC ${apps})
target_link_libraries(tessera_app PUBLIC tessera::tessera fmt::fmt)
tessera_build_as_glue(tessera_app)
add_subdirectory(${apps}/common/exercises exercises)
add_subdirectory(${apps}/common/lessons lessons)

add_executable(tessera_web
  ${apps}/cli/reports/json_output.cpp
  catalogue_calls.cpp
  exercise_calls.cpp
  lesson_calls.cpp
  scene_calls.cpp
  tessera_web.cpp
)
tessera_set_flags(tessera_web)
tessera_build_as_glue(tessera_web)
target_link_libraries(tessera_web PRIVATE tessera_exercises tessera_lessons)
set_target_properties(tessera_web PROPERTIES OUTPUT_NAME tessera)

# The build is for a small download, but what a frame waits on is compiled for speed.
foreach(target core core_wasm rasterizer_wasm renderer_wasm shading_wasm rasterizer shading)
  foreach(name ${target} tessera_${target})
    if(TARGET ${name})
      target_compile_options(${name} PRIVATE -O2)
    endif()
  endforeach()
endforeach()

target_link_options(tessera_web PRIVATE
  # conda-forge's Binaryen is too old for the passes of a higher level.
  -O1 -fwasm-exceptions -msimd128 --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory
  -sEXPORTED_FUNCTIONS=_tessera_call,_tessera_buffer -sEXPORTED_RUNTIME_METHODS=FS,addFunction -sALLOW_TABLE_GROWTH
  # With room to grow, a failed allocation throws.
  -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=2GB
  # At the start of memory, a stack that overflows traps before it can overwrite anything.
  -sSTACK_SIZE=4MB LINKER:--stack-first)
