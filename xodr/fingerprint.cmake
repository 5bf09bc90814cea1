# Writes build_fingerprint.c into the current folder, with a hash of TOOLS and of the library's sources.
file(GLOB_RECURSE inputs ${CMAKE_CURRENT_LIST_DIR}/*.c ${CMAKE_CURRENT_LIST_DIR}/*.h)
string(SHA256 fingerprint "${TOOLS}")
foreach(input ${inputs})
  file(SHA256 ${input} hash)
  string(SHA256 fingerprint "${fingerprint}${hash}")
endforeach()
file(WRITE build_fingerprint.c "const char XODR_BUILD[] = \"${fingerprint}\";\n")
