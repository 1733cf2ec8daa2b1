add_subdirectory(cores)
add_subdirectory(peer)
add_subdirectory(stages)
