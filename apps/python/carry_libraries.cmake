# Runs as a wheel is installed. It copies the libraries that the module and the command need into tessera/lib.
#
# A process loads only one library of a name, and Pillow or OpenCV may bring another version of libwebp or zlib. So each
# copy gets a name of its own. The C and C++ runtimes are the system's, as they are for NumPy.
set(package "${CMAKE_INSTALL_PREFIX}/tessera")
file(GET_RUNTIME_DEPENDENCIES
  MODULES "${built_module}" EXECUTABLES "${built_command}" RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc[+][+])[.]so")

file(MAKE_DIRECTORY "${package}/lib")
set(copies "")
set(renames "")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  string(REPLACE ".so" "-tessera.so" new_name "${name}")
  file(COPY_FILE "${library}" "${package}/lib/${new_name}")
  execute_process(COMMAND "${patchelf}" --set-soname ${new_name} "${package}/lib/${new_name}" COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND copies "${package}/lib/${new_name}")
  list(APPEND renames --replace-needed ${name} ${new_name})
endforeach()

# `folder` is the way from the file to the copies.
function(point_at_copies file folder)
  execute_process(COMMAND "${patchelf}" ${renames} "${file}" COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${patchelf}" --set-rpath "$ORIGIN/${folder}" "${file}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

cmake_path(GET built_module FILENAME module)
point_at_copies("${package}/${module}" lib)
point_at_copies("${package}/bin/tessera" ../lib)
foreach(copy IN LISTS copies)
  point_at_copies("${copy}" .)
endforeach()
