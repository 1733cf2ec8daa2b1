find_package(benchmark REQUIRED)

add_executable(tessera_stages stages.cpp)
tessera_set_flags(tessera_stages)
target_compile_options(tessera_stages PRIVATE $<$<BOOL:${TESSERA_OPTIMIZE_APPS}>:-O1>)
target_link_libraries(tessera_stages PRIVATE tessera::tessera benchmark::benchmark)
set_target_properties(tessera_stages PROPERTIES OUTPUT_NAME tessera-stages RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
