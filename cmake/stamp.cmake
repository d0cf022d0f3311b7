# Writes build_stamp.c, from the VERSION and a hash of the SOURCES.
foreach(source IN LISTS SOURCES)
  file(SHA256 ${source} own)
  string(SHA256 hash "${hash}${own}")
endforeach()
file(WRITE build_stamp.c "const char build_stamp[] = \"${VERSION} ${hash}\";\n")
