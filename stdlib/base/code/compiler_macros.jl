# The macros that lowering implements, in lang/lower/compiler_macros.c. Here they only get their names.

export @boundscheck, @fastmath, @generated, @inbounds, @inline, @isdefined, @noinline
export @goto, @label, @nospecialize, @simd

macro __doc__ end
macro assume_effects end
macro boundscheck end
macro constprop end
macro fastmath end
macro generated end
"`@goto name` jumps to the `@label name` of the same function."
macro goto end
macro inbounds end
macro inline end
macro isdefined end
"`@label name` marks a place that `@goto name` can jump to."
macro label end
macro noinline end
macro nospecialize end
macro propagate_inbounds end
macro pure end
macro simd end
