cmake_minimum_required(VERSION 3.21)
project(vitro VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A subset of Julia with a JIT compiler that you can see through")

option(VITRO_WERROR "Treat compiler warnings as errors" OFF)
option(VITRO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(VITRO_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(VITRO_JIT "Build the optimized tier, which needs LLVM" ON)
include(CMakeDependentOption)
cmake_dependent_option(VITRO_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} VITRO_JIT OFF)
option(VITRO_KERNEL "Build the Jupyter kernel" ${PROJECT_IS_TOP_LEVEL})
option(VITRO_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release) # not cached, so that a project that includes this one keeps its own
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Stack traces follow frame pointers; boxes are read through several struct types; and every tier
# must round each float operation by itself.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${VITRO_WERROR}>:-Werror>
  -fno-omit-frame-pointer -fno-strict-aliasing -ffp-contract=off -fno-semantic-interposition)
add_compile_definitions(_GNU_SOURCE)
if(VITRO_SANITIZE)
  add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(VITRO_SANITIZE_THREADS)
  add_compile_options(-g1 -fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FRONT_END REQUIRED IMPORTED_TARGET bdw-gc libutf8proc)
pkg_check_modules(RUNTIME REQUIRED IMPORTED_TARGET libffi)
# Of these, only the headers: xxHash is inlined, Zstandard is linked statically, which starts
# sooner, and the others are loaded at their first use.
pkg_check_modules(UNLINKED REQUIRED libxxhash libzstd libpcre2-8 gmp libedit)
include_directories(SYSTEM ${UNLINKED_INCLUDE_DIRS})

set(OPTIMIZER_NAME vitro-llvm-${PROJECT_VERSION})
set_source_files_properties(jit/tier/optimizer.c PROPERTIES
  COMPILE_DEFINITIONS OPTIMIZER_LIBRARY="lib${OPTIMIZER_NAME}.so")
if(VITRO_JIT)
  include(cmake/optimizer.cmake)
endif()

# It ties the two libraries to each other, and the code cache to both.
file(GLOB_RECURSE STAMPED_SOURCES CONFIGURE_DEPENDS jit/orc/* jit/lir/lir.h jit/link/image.h
  runtime/builtins/builtins.h runtime/builtins/intrinsics.h runtime/object/heap.h)
add_custom_command(OUTPUT build_stamp.c
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${STAMPED_SOURCES}" -DVERSION=${PROJECT_VERSION}+${LLVM_VERSION}
    -P ${PROJECT_SOURCE_DIR}/cmake/stamp.cmake
  DEPENDS ${STAMPED_SOURCES} cmake/stamp.cmake COMMENT "Stamping the build" VERBATIM)

file(GLOB_RECURSE LANG_SOURCES CONFIGURE_DEPENDS lang/*.c)
add_library(vitro_lang OBJECT ${LANG_SOURCES})
target_link_libraries(vitro_lang PUBLIC PkgConfig::FRONT_END)
target_compile_definitions(vitro_lang PRIVATE NDEBUG)

file(GLOB_RECURSE STDLIB_SOURCES CONFIGURE_DEPENDS stdlib/*.jl stdlib/*.html stdlib/*.css
  stdlib/*.js)
file(GLOB INDEXER_SOURCES CONFIGURE_DEPENDS runtime/indexer/*.c)
add_executable(index_library ${INDEXER_SOURCES})
target_link_libraries(index_library PRIVATE vitro_lang -l:libzstd.a Threads::Threads)
add_custom_command(OUTPUT library_index.c
  COMMAND index_library library_index.c ${PROJECT_SOURCE_DIR}/stdlib ${STDLIB_SOURCES}
  DEPENDS index_library ${STDLIB_SOURCES} COMMENT "Indexing the library" VERBATIM)

file(GLOB_RECURSE CORE_SOURCES CONFIGURE_DEPENDS runtime/*.c runtime/*.cpp jit/*.c)
list(FILTER CORE_SOURCES EXCLUDE REGEX "/(runtime/(cli|kernel|indexer|lowerer)|jit/orc)/[^/]*$")
add_library(vitro_runtime OBJECT ${CORE_SOURCES})
target_link_libraries(vitro_runtime PUBLIC PkgConfig::FRONT_END PkgConfig::RUNTIME)
target_compile_definitions(vitro_runtime PRIVATE NDEBUG)

# A native that has not seen its row in runtime/natives/table.h would go unchecked.
file(GLOB_RECURSE NATIVE_SOURCES CONFIGURE_DEPENDS runtime/natives/*.c)
set_source_files_properties(${NATIVE_SOURCES} PROPERTIES COMPILE_OPTIONS -Wmissing-prototypes)

# The runtime lowers its own library, from the source, for the build of itself that then need not.
add_library(vitro_index OBJECT library_index.c build_stamp.c)
set(CORE_OBJECTS $<TARGET_OBJECTS:vitro_lang> $<TARGET_OBJECTS:vitro_runtime>
  $<TARGET_OBJECTS:vitro_index>)
set(CORE_LIBRARIES PkgConfig::FRONT_END PkgConfig::RUNTIME Threads::Threads m ${CMAKE_DL_LIBS}
  -l:libboost_context.a -l:libzstd.a -l:libstdc++.a -static-libgcc)
add_executable(lower_library runtime/lowerer/main.c runtime/indexer/bundling.c ${CORE_OBJECTS})
target_include_directories(lower_library PRIVATE runtime/include)
target_link_libraries(lower_library PRIVATE ${CORE_LIBRARIES})
add_custom_command(OUTPUT library.ir COMMAND lower_library library.ir DEPENDS lower_library
  COMMENT "Lowering the library" VERBATIM)
configure_file(cmake/library_archive.c.in library_archive.c @ONLY)
set_source_files_properties(${PROJECT_BINARY_DIR}/library_archive.c PROPERTIES
  OBJECT_DEPENDS ${PROJECT_BINARY_DIR}/library.ir)

# The whole of Vitro, for libvitro and for the tests that look inside it.
add_library(vitro_core OBJECT ${PROJECT_BINARY_DIR}/library_archive.c)
target_link_libraries(vitro_core PUBLIC ${CORE_OBJECTS} ${CORE_LIBRARIES})
add_dependencies(vitro_core vitro_lang vitro_runtime vitro_index)
if(VITRO_JIT)
  add_dependencies(vitro_core vitro_llvm)
endif()

add_library(libvitro SHARED)
add_library(Vitro::vitro ALIAS libvitro)
# Until 1.0, a minor release may change the binary interface.
set_target_properties(libvitro PROPERTIES OUTPUT_NAME vitro EXPORT_NAME vitro LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/exports.map)
target_link_libraries(libvitro PRIVATE vitro_core)
target_include_directories(libvitro PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>)
# Handlers for exits and for the ends of threads stay, so unloading must leave the code.
target_link_options(libvitro PRIVATE LINKER:--as-needed LINKER:--gc-sections LINKER:-Bsymbolic LINKER:-z,defs
  LINKER:-z,nodelete LINKER:--version-script=${PROJECT_SOURCE_DIR}/runtime/exports.map)

file(GLOB CLI_SOURCES CONFIGURE_DEPENDS runtime/cli/*.c)
add_library(vitro_cli OBJECT ${CLI_SOURCES} lang/base/stub.c)
target_include_directories(vitro_cli PRIVATE runtime/include)
target_link_libraries(vitro_cli PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
add_executable(vitro)
target_link_libraries(vitro PRIVATE vitro_cli libvitro)

if(VITRO_KERNEL)
  include(cmake/kernel.cmake)
endif()
if(VITRO_INSTALL)
  include(cmake/install.cmake)
endif()

if(VITRO_TESTS)
  # The command again, with assertions and the other checks of docs/testing.md.
  add_library(libvitro-checked SHARED ${LANG_SOURCES} ${CORE_SOURCES} $<TARGET_OBJECTS:vitro_index>
    $<TARGET_OBJECTS:vitro_core>)
  set_target_properties(libvitro-checked PROPERTIES PREFIX "" EXPORT_COMPILE_COMMANDS OFF)
  target_compile_definitions(libvitro-checked PRIVATE VITRO_CHECKED=1)
  target_link_libraries(libvitro-checked PRIVATE ${CORE_LIBRARIES})
  target_link_options(libvitro-checked PRIVATE $<TARGET_PROPERTY:libvitro,LINK_OPTIONS>)
  add_executable(vitro-checked)
  target_link_libraries(vitro-checked PRIVATE vitro_cli libvitro-checked)

  enable_testing()
  add_subdirectory(tests)
endif()
