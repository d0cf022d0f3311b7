# Tests are found by their place in this folder, so adding one needs no change here.
set(TIME_LIMIT 120)

# unit/NAME_test.c: a cmocka program, linked with the whole runtime.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
file(GLOB UNIT_TESTS CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS UNIT_TESTS)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE vitro_core PkgConfig::CMOCKA)
  # The library finds the runtime's C helpers by name.
  target_link_options(${name} PRIVATE LINKER:--gc-sections "LINKER:--export-dynamic-symbol=vitro*")
  add_test(NAME unit/${name} COMMAND ${name})
  set_tests_properties(unit/${name} PROPERTIES TIMEOUT ${TIME_LIMIT})
endforeach()

# conformance/AREA/NAME.jl: prints NAME.out, which Julia wrote, however it is compiled.
set(OPTIONS_min --compile=min)
set(OPTIONS_all --compile=all)
set(OPTIONS_auto --compile=auto --hot-threshold=3)
set(CONFORMANCE ${CMAKE_CURRENT_SOURCE_DIR}/conformance)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CONFORMANCE}/unsupported.txt)
file(STRINGS ${CONFORMANCE}/unsupported.txt UNSUPPORTED REGEX "^[^#]")
file(GLOB PROGRAMS CONFIGURE_DEPENDS RELATIVE ${CONFORMANCE} conformance/*/*.jl)
foreach(program IN LISTS PROGRAMS)
  string(REGEX REPLACE "\\.jl$" "" name ${program})
  if(name IN_LIST UNSUPPORTED)
    continue()
  endif()
  foreach(mode min all auto)
    add_test(NAME conformance/${name}/${mode}
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_output.sh ${CONFORMANCE}/${name}.out
        $<TARGET_FILE:vitro> ${OPTIONS_${mode}} ${CONFORMANCE}/${program})
    set_tests_properties(conformance/${name}/${mode} PROPERTIES TIMEOUT ${TIME_LIMIT})
  endforeach()
endforeach()

# jit/NAME.jl: checks the compiler from inside, and exits with 0 if all is well.
file(GLOB JIT_TESTS CONFIGURE_DEPENDS jit/*.jl)
foreach(program IN LISTS JIT_TESTS)
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME jit/${name} COMMAND vitro ${program})
  set_tests_properties(jit/${name} PROPERTIES TIMEOUT ${TIME_LIMIT})
endforeach()
