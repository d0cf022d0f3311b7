# The Jupyter kernel, and the lessons as notebooks.
pkg_check_modules(KERNEL REQUIRED IMPORTED_TARGET libzmq jansson libsodium libutf8proc)

file(GLOB KERNEL_SOURCES CONFIGURE_DEPENDS runtime/kernel/*.c)
add_executable(vitro-kernel ${KERNEL_SOURCES} runtime/cli/folders.c runtime/cli/machine.c)
target_link_libraries(vitro-kernel PRIVATE libvitro PkgConfig::KERNEL Threads::Threads)
target_link_options(vitro-kernel PRIVATE LINKER:--as-needed)
add_dependencies(vitro vitro-kernel) # for --install-kernel

# common.jl is written last, so it stands for all of them.
file(GLOB LESSON_SOURCES CONFIGURE_DEPENDS docs/lessons/* examples/lessons/*)
add_custom_command(OUTPUT notebooks/common.jl
  COMMAND vitro --compile=min ${PROJECT_SOURCE_DIR}/docs/lessons/notebooks.jl notebooks
  DEPENDS ${LESSON_SOURCES} COMMENT "Making the lessons' notebooks" VERBATIM)
add_custom_target(vitro_notebooks ALL DEPENDS notebooks/common.jl)
