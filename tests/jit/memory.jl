# Redefining, compiling and calling again and again reuses the memory of the code that has ended.
# With a number of rounds as its argument, such as 100000, it also checks that the process stays
# the same size, which takes thousands of rounds to settle.
using Test

const ROUNDS = isempty(ARGS) ? 300 : parse(Int, ARGS[1])

resident_bytes() = 4096 * parse(Int, split(read("/proc/self/statm", String))[2])

@noinline offset(x) = x
const SCALE = 1
caller(x) = SCALE * offset(x) + 1
addresses = Set{Ptr{Nothing}}()

# This function stays in its first world, which must keep what it needs and nothing since.
function redefine(rounds)
    for round in rounds
        @eval @noinline offset(x) = x + $round
        @eval const SCALE = $(round % 5)
        Base.invokelatest(caller, 1) == (round % 5) * (1 + round) + 1 || error("round $round")
        push!(addresses, only(Base.invokelatest(methodinstances, caller)).cache.invoke)
        isempty(ARGS) && round % 20 == 0 && GC.gc()
    end
    return caller(1)
end

ccall(:vitrolib_set_compile_mode, Cvoid, (Symbol,), :yes)
sizes, alive = Int[], Int[]
for _ in 1:4
    expected = @eval caller(1)
    @test redefine(1:ROUNDS ÷ 4) == expected
    push!(sizes, resident_bytes())
    isempty(ARGS) || (GC.gc(); push!(alive, Base.gc_live_bytes()))
end
@test C_NULL ∉ addresses
# Unless it is asked for, ended code waits until the heap has grown.
@test length(addresses) < (isempty(ARGS) ? ROUNDS ÷ 2 : 10_000)
# The heap grows by 8 MB at a time, at moments that depend on how long collecting takes.
isempty(ARGS) || @test sizes[4] < sizes[2] + (12 << 20) && alive[4] < alive[2] + (1 << 20)

# The same goes for code that was discarded.
empty!(addresses)
for round in 1:300
    @eval Vitro.reset!()
    round % 20 == 0 && GC.gc()
    @eval caller(1)
    @eval push!(addresses, only(methodinstances(caller)).cache.invoke)
end
isempty(ARGS) && @test length(addresses) < 100
