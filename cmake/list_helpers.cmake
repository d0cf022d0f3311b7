# Writes OUTPUT, the table that runtime/natives/helpers.h declares, from the functions named vitrolib_*
# that NM finds in OBJECTS.
execute_process(COMMAND ${NM} --defined-only --extern-only ${OBJECTS} OUTPUT_VARIABLE symbols
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " T vitrolib_[A-Za-z0-9_]+" names "${symbols}")
list(TRANSFORM names REPLACE " T " "")
list(LENGTH names count)
foreach(name IN LISTS names)
  string(APPEND declarations "void ${name}(void);\n")
  string(APPEND rows "  {\"${name}\", ${name}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"runtime/natives/helpers.h\"\n\n${declarations}
const Helper helpers[] = {\n${rows}};\nconst int helper_count = ${count};\n")
