add_subdirectory(peer)
