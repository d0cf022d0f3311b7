# Hosts that see only vitro.h. There is one runtime per process, so each configuration is a run.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/embed examples)

foreach(host values calls lifetime memory process working_memory benchmark)
  add_executable(embed_${host} ${host}.c)
  target_link_libraries(embed_${host} PRIVATE Vitro::vitro PkgConfig::CMOCKA Threads::Threads m)
endforeach()
set_target_properties(embed_process PROPERTIES ENABLE_EXPORTS ON)
add_executable(embed_cpp host.cpp)
target_link_libraries(embed_cpp PRIVATE Vitro::vitro)

foreach(host values lifetime memory process working_memory cpp)
  add_test(NAME embed/${host} COMMAND embed_${host})
endforeach()
foreach(mode auto all min)
  add_test(NAME embed/calls/${mode} COMMAND embed_calls ${mode})
endforeach()
add_test(NAME embed/examples COMMAND Python3::Interpreter -B
  ${CMAKE_CURRENT_SOURCE_DIR}/check_examples.py ${CMAKE_CURRENT_BINARY_DIR}/examples)
if(VITRO_INSTALL)
  add_test(NAME embed/install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_install.sh
    ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR})
endif()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 300)
