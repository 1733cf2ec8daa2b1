# Writes a file's bytes as a C++ string literal, which compiles far faster than a list of numbers:
#   cmake -DINPUT=FILE -DOUTPUT=FILE.inc -P embed_file.cmake
file(READ ${INPUT} digits HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escapes "${digits}")
file(WRITE ${OUTPUT} "\"${escapes}\"\n")
