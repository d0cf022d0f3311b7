# Any number of instances can have machine code at once, in few of the process's memory mappings.
# The argument is how many, such as 50000.
using Test

const COUNT = isempty(ARGS) ? 300 : parse(Int, ARGS[1])
mappings() = length(readlines("/proc/self/maps"))

@noinline shifted(::Val{N}, x) where {N} = x + N
const VALUES = Any[Val(i) for i in 1:COUNT]  # or their instances would be freed
total(count) = sum(i -> shifted(VALUES[i], 1), 1:count)

ccall(:vitrolib_set_compile_mode, Cvoid, (Symbol,), :yes)
total(1)
before = mappings()
for _ in 1:2
    @test total(COUNT) == COUNT + sum(1:COUNT)
end
@test count(instance -> instance.state == :native, methodinstances(shifted)) == COUNT
@test mappings() < before + 200
