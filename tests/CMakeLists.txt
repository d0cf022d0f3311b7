# Tests are found by their place in this folder, so adding one needs no change here.
set(VITRO_TIME_LIMIT 120 CACHE STRING "The seconds that one test may take")

# unit/NAME_test.c: a cmocka program, linked with the whole runtime.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
file(GLOB UNIT_TESTS CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS UNIT_TESTS)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE vitro_core PkgConfig::CMOCKA)
  target_link_options(${name} PRIVATE LINKER:--gc-sections)
  add_test(NAME unit/${name} COMMAND ${name})
  set_tests_properties(unit/${name} PROPERTIES TIMEOUT ${VITRO_TIME_LIMIT})
endforeach()

# conformance/AREA/NAME.jl: prints NAME.out, which Julia wrote, however it is compiled.
set(VITRO_CONFORMANCE_TARGET vitro CACHE STRING "The command under test: vitro or vitro-checked")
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
        $<TARGET_FILE:${VITRO_CONFORMANCE_TARGET}> ${OPTIONS_${mode}} ${CONFORMANCE}/${program})
    set_tests_properties(conformance/${name}/${mode} PROPERTIES TIMEOUT ${VITRO_TIME_LIMIT})
  endforeach()
  # The programs about the language itself run once more, with assertions, through both tiers.
  if(name MATCHES "^(core|types|worlds)/")
    add_test(NAME conformance/${name}/checked
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_output.sh ${CONFORMANCE}/${name}.out
        $<TARGET_FILE:vitro-checked> ${OPTIONS_auto} ${CONFORMANCE}/${program})
    set_tests_properties(conformance/${name}/checked PROPERTIES TIMEOUT ${VITRO_TIME_LIMIT})
  endif()
endforeach()

# jit/NAME.jl and the like check Vitro from inside, and exit with 0 if all is well.
file(GLOB SELF_CHECKS CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  jit/*.jl messages/*.jl tools/*.jl)
foreach(program IN LISTS SELF_CHECKS)
  string(REGEX REPLACE "\\.jl$" "" name ${program})
  add_test(NAME ${name} COMMAND vitro ${CMAKE_CURRENT_SOURCE_DIR}/${program})
  set_tests_properties(${name} PROPERTIES TIMEOUT ${VITRO_TIME_LIMIT})
endforeach()

# AREA/NAME_test.py: a unittest program that drives the command named by the variable VITRO.
# Jupyter's modules are installed for Debian's Python, which may not be the first on the PATH.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB DRIVERS CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.py)
if(NOT VITRO_KERNEL)
  list(FILTER DRIVERS EXCLUDE REGEX "^kernel/")
endif()
foreach(driver IN LISTS DRIVERS)
  string(REGEX REPLACE "_test\\.py$" "" name ${driver})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${driver})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "VITRO=$<TARGET_FILE:vitro>;VITRO_CHECKED=$<TARGET_FILE:vitro-checked>")
endforeach()

# A folder that needs more than that has a CMakeLists.txt of its own.
file(GLOB NESTED CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS NESTED)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

# The tests share a code cache, which is not the user's.
function(use_own_cache folder)
  get_property(tests DIRECTORY ${folder} PROPERTY TESTS)
  if(tests)
    set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
  endif()
endfunction()
use_own_cache(${CMAKE_CURRENT_SOURCE_DIR})
