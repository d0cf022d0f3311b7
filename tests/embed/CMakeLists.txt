# Hosts that see only vitro.h. There is one runtime per process, so each configuration is a run.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/embed examples)

foreach(host values calls lifetime memory process surroundings working_memory kernels threads mods benchmark)
  add_executable(embed_${host} ${host}.c)
  target_link_libraries(embed_${host} PRIVATE Vitro::vitro PkgConfig::CMOCKA Threads::Threads m)
endforeach()
set_target_properties(embed_process embed_surroundings PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(embed_surroundings PRIVATE PkgConfig::FRONT_END ${CMAKE_DL_LIBS})
add_executable(embed_sanitized sanitized.c)
target_compile_options(embed_sanitized PRIVATE -fsanitize=address)
target_link_libraries(embed_sanitized PRIVATE Vitro::vitro -fsanitize=address)
add_executable(embed_cpp host.cpp)
target_link_libraries(embed_cpp PRIVATE Vitro::vitro)

foreach(host values lifetime memory process surroundings working_memory kernels threads mods sanitized cpp)
  add_test(NAME embed/${host} COMMAND embed_${host})
endforeach()
set_tests_properties(embed/sanitized PROPERTIES
  ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=1:detect_leaks=0)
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
