# Builds the example hosts against an installed Vitro:
#
#     cmake -S . -B /tmp/hosts -DCMAKE_PREFIX_PATH=PREFIX && cmake --build /tmp/hosts
cmake_minimum_required(VERSION 3.21)
project(vitro_hosts LANGUAGES C)

if(NOT TARGET Vitro::vitro)
  find_package(Vitro 0.1 REQUIRED)
endif()

find_package(Threads REQUIRED)

foreach(host hello simulation plugin audio workers game)
  add_executable(${host} ${host}.c)
  target_link_libraries(${host} PRIVATE Vitro::vitro Threads::Threads m)
endforeach()
