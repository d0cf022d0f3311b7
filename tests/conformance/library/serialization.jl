# Values come back from `serialize` as they went in.
using Serialization, Dates, Random
function round_trip(x)
    io = IOBuffer()
    serialize(io, x)
    return deserialize(seekstart(io))
end
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

module Shapes
struct Point{T}
    x::T
    y::T
end
@enum Colour red green
end
mutable struct Node
    const name::Symbol
    next::Node
    Node(name) = new(name)
end

for x in Any[1, -0.0, 0x01, true, 'é', "text", :name, nothing, missing, 1 // 2, 2im, big(3)^90, big"1.1", (), (1, "a"),
             (a = 1, b = [2.5]), 1:2:9, 0:0.1:1, [1 2; 3 4], Any[1, "a"], [1, missing], [true], trues(70), Int[], fill(1),
             Dict(:a => [1]), Set([1, 2]), IdDict(1 => 2), Shapes.Point(1, 2), [Shapes.green], Date(2020), r"a+"i, v"1.2",
             SubString("abc", 2), :(f(x) + 1), sin, round_trip, Shapes, Base, Dates, Int, Vector, Union{}, Tuple, Tuple{},
             Union{Int,Nothing}, Tuple{Int,Vararg{String}}, NTuple{N,Int} where N, Vector{<:Real}, Val(2), Xoshiro(1)]
    y = round_trip(x)
    isequal(x, y) && typeof(x) == typeof(y) || println("changed: ", repr(x), " to ", repr(y))
end

ring, shared = Node(:a), [1]
ring.next = ring
a, b, c, d, loose = round_trip((ring, shared, shared, Vector{String}(undef, 1), Node(:b)))
println((a.next === a, a.name, b === c, isassigned(d, 1), isdefined(loose, :next), round_trip(Ptr{Int}(8)) == C_NULL))

struct Cached
    key::Int
    cache::Vector{Int}
end
function Serialization.serialize(s::AbstractSerializer, x::Cached)
    Serialization.serialize_type(s, Cached)
    serialize(s, x.key)
end
Serialization.deserialize(s::AbstractSerializer, ::Type{Cached}) = Cached(deserialize(s), [])
println(round_trip([Cached(1, [2])]))

path = joinpath(mktempdir(), "saved")
open(io -> (serialize(io, 1); serialize(io, "two")), path, "w")
open(io -> println((deserialize(io), deserialize(io), thrown(() -> deserialize(io)))), path)
serialize(path, collect(1:1000))
println(sum(deserialize(path)), " ", thrown(() -> deserialize(IOBuffer(read(path)[1:200]))))
