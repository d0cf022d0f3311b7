# A collection keeps nothing alive that was removed from it.
using Test

const MEGABYTE = 2^20
const COUNT = 20

mutable struct Load
    bytes::Vector{UInt8}
end
Load() = Load(Vector{UInt8}(undef, MEGABYTE))

bytes_in_use() = (GC.gc(); Int(ccall(:GC_get_memory_use, Csize_t, ())))

# The collector may mistake a stale word for a pointer, so a few loads may stay.
function frees_most(make, remove!)
    before = bytes_in_use()
    kept = [(collection = make(); remove!(collection); collection) for _ in 1:COUNT]
    return bytes_in_use() - before < COUNT * MEGABYTE ÷ 2 && all(isempty, kept)
end

drain!(take!) = collection -> foreach(_ -> take!(collection), 1:length(collection))
reject_all!(collection) = filter!(Returns(false), collection)
loads() = [Load() for _ in 1:3]

@testset "vectors" for remove! in (drain!(pop!), drain!(popfirst!), empty!, reject_all!,
                                   v -> deleteat!(v, [1, 2, 3]), v -> splice!(v, 1:3),
                                   v -> resize!(sort!(v; by = objectid), 0))
    @test frees_most(loads, remove!)
    @test frees_most(() -> [(1, load) for load in loads()], remove!)
end

@testset "tables" for remove! in (drain!(pop!), empty!, reject_all!)
    @test frees_most(() -> Dict(enumerate(loads())), remove!)
    @test frees_most(() -> IdDict(load => 1 for load in loads()), remove!)
    @test frees_most(() -> Set(loads()), remove!)
end

@test frees_most(() -> zeros(MEGABYTE ÷ 8), reject_all!)
