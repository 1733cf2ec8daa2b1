add_subdirectory(cores)
add_subdirectory(peer)
add_subdirectory(rays)
add_subdirectory(stages)
