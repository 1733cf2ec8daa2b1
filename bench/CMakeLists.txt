add_subdirectory(peer)
add_subdirectory(stages)
