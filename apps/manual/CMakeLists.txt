# Writes the man page and the shell completions from the commands and the settings table. It is not installed.
add_executable(tessera_manual completion.cpp main.cpp man_page.cpp)
tessera_set_flags(tessera_manual)
target_link_libraries(tessera_manual PRIVATE tessera_commands)
tessera_build_as_glue(tessera_manual)

set(pages tessera.1 tessera.bash tessera.zsh tessera.fish)
add_custom_command(OUTPUT ${pages} COMMAND tessera_manual DEPENDS tessera_manual)
add_custom_target(tessera_manual_pages ALL DEPENDS ${pages})
