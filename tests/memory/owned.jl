# Memory that `unsafe_wrap` owns is freed, but not while anything can still reach it.
using Test

# So large that free() unmaps it, and a later read would crash.
const LENGTH = 40 << 20

@noinline function owned(count = LENGTH)
    a = unsafe_wrap(Array, Ptr{UInt8}(Libc.calloc(count, 1)), count; own = true)
    a[end] = 7
    return a
end

mapped_bytes() = Sys.PAGESIZE * parse(Int, readuntil("/proc/self/statm", ' '))

@testset "kept" begin
    matrix = reshape(owned(), 2, :)
    waiting = @async (a = owned(); wait(); a[end])
    yield()
    foreach(_ -> GC.gc(), 1:2)
    @test matrix[end] == 7
    @test fetch(schedule(waiting)) == 7
    @test sum(x -> (GC.gc(); Int(x)), owned(3)) == 7
    @test isempty(unsafe_wrap(Array, Ptr{Int}(C_NULL), 0; own = true))
end

@testset "freed without being asked" begin
    before = mapped_bytes()
    @test sum(_ -> Int(owned()[end]), 1:200) == 1400
    @test mapped_bytes() - before < 50 * LENGTH
end
