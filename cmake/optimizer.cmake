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

file(GLOB OPTIMIZER_SOURCES CONFIGURE_DEPENDS jit/orc/*.c jit/orc/*.cpp)
add_library(vitro_llvm MODULE ${OPTIMIZER_SOURCES} lang/base/list.c lang/base/map.c build_stamp.c)
set_target_properties(vitro_llvm PROPERTIES OUTPUT_NAME ${OPTIMIZER_NAME}
  LINK_DEPENDS ${PROJECT_SOURCE_DIR}/jit/orc/exports.map)
target_include_directories(vitro_llvm SYSTEM PRIVATE ${LLVM_INCLUDE})
target_link_libraries(vitro_llvm PRIVATE ${LLVM_ARCHIVES} Threads::Threads z zstd)
target_link_options(vitro_llvm PRIVATE -static-libstdc++ LINKER:--gc-sections LINKER:--as-needed
  LINKER:-z,defs LINKER:--version-script=${PROJECT_SOURCE_DIR}/jit/orc/exports.map)
