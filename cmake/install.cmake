include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS tessera EXPORT tessera-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
foreach(header IN LISTS TESSERA_PUBLIC_HEADERS)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tessera/${folder})
endforeach()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tessera)
install(EXPORT tessera-targets NAMESPACE tessera:: DESTINATION ${config_folder})
write_basic_package_version_file(tessera-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/kernels.cmake cmake/tessera-config.cmake ${PROJECT_BINARY_DIR}/tessera-config-version.cmake
  DESTINATION ${config_folder})

install(FILES scripts/tessera_gdb.py DESTINATION ${CMAKE_INSTALL_DATADIR}/tessera)
# As in the checkout, so that the pages' links hold.
install(DIRECTORY course docs examples textbook DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tessera)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tessera)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tessera RENAME copyright)

if(TESSERA_BUILD_APPS)
  set(programs tessera_cli)
  if(TESSERA_WITH_VIEWER)
    list(APPEND programs tessera_view)
  endif()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    # The programs find the library wherever the tarball is unpacked.
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(${programs} PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
  endif()
  install(TARGETS ${programs})

  set(manual ${PROJECT_BINARY_DIR}/apps/manual/tessera)
  install(FILES ${manual}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${manual}.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME tessera)
  install(FILES ${manual}.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _tessera)
  install(FILES ${manual}.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()
