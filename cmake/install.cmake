# Installing and packaging. Every installed path is relative to another, so a prefix can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

file(RELATIVE_PATH LIBDIR_FROM_BIN ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
# One search path serves the build tree too. To make room for changing it, CMake would pad it with
# empty entries, which have the loader look in the working directory.
set(SEARCH_PATH BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN:$ORIGIN/${LIBDIR_FROM_BIN})
set_target_properties(vitro PROPERTIES ${SEARCH_PATH})
install(TARGETS vitro)
if(VITRO_KERNEL)
  set_target_properties(vitro-kernel PROPERTIES ${SEARCH_PATH})
  install(TARGETS vitro-kernel)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/notebooks TYPE DOC
    FILES_MATCHING PATTERN *.ipynb PATTERN common.jl PATTERN .ipynb_checkpoints EXCLUDE)
endif()
install(TARGETS libvitro EXPORT Vitro INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(VITRO_JIT)
  install(TARGETS vitro_llvm DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
install(FILES runtime/include/vitro.h TYPE INCLUDE)

set(PACKAGE_DIR ${CMAKE_INSTALL_LIBDIR}/cmake/Vitro)
install(EXPORT Vitro NAMESPACE Vitro:: FILE VitroConfig.cmake DESTINATION ${PACKAGE_DIR})
write_basic_package_version_file(VitroConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/VitroConfigVersion.cmake DESTINATION ${PACKAGE_DIR})

file(RELATIVE_PATH PREFIX_FROM_PC ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" PREFIX_FROM_PC ${PREFIX_FROM_PC})
file(RELATIVE_PATH LIBDIR_FROM_PREFIX ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH INCLUDEDIR_FROM_PREFIX ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/vitro.pc.in vitro.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/vitro.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The folders keep their names and places, so the links between documents still lead somewhere.
install(DIRECTORY docs examples TYPE DOC PATTERN vitro.1 EXCLUDE)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(FILES docs/vitro.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# Code from these is inside our libraries, so a binary package must carry their notices. The paths
# are Debian's. Boost's licence asks for none.
set(NOTICES xxhash=doc/libxxhash-dev/copyright zstd=doc/libzstd-dev/copyright
  GPL-3=common-licenses/GPL-3)
string(REGEX MATCH "^[0-9]+" COMPILER_MAJOR ${CMAKE_CXX_COMPILER_VERSION})
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND NOTICES libstdc++=doc/libstdc++-${COMPILER_MAJOR}-dev/copyright)
endif()
if(VITRO_JIT)
  list(APPEND NOTICES llvm=doc/llvm-19-dev/copyright Apache-2.0=common-licenses/Apache-2.0)
endif()
foreach(notice IN LISTS NOTICES)
  string(REPLACE = ";" notice ${notice})
  list(POP_FRONT notice name path)
  file(REAL_PATH /usr/share/${path} path)
  if(EXISTS ${path})
    install(FILES ${path} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${name})
  else()
    message(WARNING "${path} is missing, so add that notice to any binary package yourself")
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The Vitro project" CACHE STRING "The maintainer of the .deb")
  set(CPACK_PACKAGE_VENDOR "The Vitro project")
  set(CPACK_PACKAGE_DESCRIPTION "The vitro command, and the library that embeds it in C programs.")
  set(CPACK_PACKAGE_FILE_NAME vitro-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # These are loaded at their first use, so the linker knows nothing of them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libedit2, libgmp10, libmpfr6 (>= 4.2), libopenblas0-serial | libopenblas0, libpcre2-8-0")
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  include(CPack)
endif()
