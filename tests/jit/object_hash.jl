# Compiled code expands `objectid` inline, and must agree with the runtime: a Dict may be filled
# by one and searched by the other.
using Test

struct Point
    x::Int
    y::Float64
end

struct Mixed
    flag::Bool
    small::Int8
    single::Float32
    letter::Char
    inner::Tuple{Point,UInt16}
end

struct Named
    name::String
    wide::Int128
end

mutable struct Cell
    content::Int
end

compiled_id(x) = objectid(x)
runtime_id(values::Vector{Any}) = Core.object_hash(values[1])

@testset "objectid of $(typeof(x))" for x in Any[
    -1, -0.0, Int8(-3), 1.5f0, true, 'é', Int128(-5), Point(-1, NaN), (1, nothing), (a = 1, b = 0x02),
    Mixed(true, -1, -2.5f0, '∀', (Point(1, 2.0), 7)), Named("a", 1), Cell(1), [1], "text", :name, :(a + b)
]
    precompile(compiled_id, (typeof(x),))
    @test compiled_id(x) == runtime_id(Any[x])
end
