# The optimized tier is a library of its own, which libvitro loads when it first needs it. LLVM is
# linked into it statically: the shared LLVM takes four times as long to load.
find_program(LLVM_CONFIG NAMES llvm-config-19 REQUIRED)
function(ask_llvm_config variable)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer)
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()
ask_llvm_config(LLVM_VERSION --version)
ask_llvm_config(LLVM_INCLUDE --includedir)
ask_llvm_config(LLVM_BIN --bindir)
ask_llvm_config(LLVM_ARCHIVES --link-static --libfiles orcjit native passes)
if(EXISTS ${LLVM_BIN}/ld.lld)
  add_link_options(-B${LLVM_BIN} -fuse-ld=lld LINKER:-z,pack-relative-relocs)
endif()

# It ties the two libraries to each other, and the code cache to both.
file(GLOB_RECURSE STAMPED_SOURCES CONFIGURE_DEPENDS jit/orc/* jit/lir/lir.h jit/link/image.h
  runtime/builtins/builtins.h runtime/builtins/intrinsics.h runtime/object/heap.h)
add_custom_command(OUTPUT build_stamp.c
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${STAMPED_SOURCES}" -DVERSION=${PROJECT_VERSION}+${LLVM_VERSION}
    -P ${PROJECT_SOURCE_DIR}/cmake/stamp.cmake
  DEPENDS ${STAMPED_SOURCES} cmake/stamp.cmake COMMENT "Stamping the build" VERBATIM)

file(GLOB OPTIMIZER_SOURCES CONFIGURE_DEPENDS jit/orc/*.c jit/orc/*.cpp)
add_library(vitro_llvm MODULE ${OPTIMIZER_SOURCES} lang/base/list.c lang/base/map.c build_stamp.c)
set(OPTIMIZER_NAME vitro-llvm-${PROJECT_VERSION})
set_target_properties(vitro_llvm PROPERTIES OUTPUT_NAME ${OPTIMIZER_NAME}
  LINK_DEPENDS ${PROJECT_SOURCE_DIR}/jit/orc/exports.map)
target_include_directories(vitro_llvm SYSTEM PRIVATE ${LLVM_INCLUDE})
target_link_libraries(vitro_llvm PRIVATE ${LLVM_ARCHIVES} Threads::Threads z zstd)
target_link_options(vitro_llvm PRIVATE -static-libstdc++ LINKER:--gc-sections LINKER:--as-needed
  LINKER:-z,defs LINKER:--version-script=${PROJECT_SOURCE_DIR}/jit/orc/exports.map)
set_source_files_properties(jit/tier/optimizer.c PROPERTIES
  COMPILE_DEFINITIONS OPTIMIZER_LIBRARY="lib${OPTIMIZER_NAME}.so")
