# What nothing can reach is freed: types, methods, code and symbols too.
using Test

live() = (GC.gc(); Base.gc_live_bytes())

"""
The least that the heap grows by in a quarter of `rounds` calls of `action`. A leak shows in each,
and what the library loads or compiles only in some.
"""
function growth(action, rounds)
    sizes = map(Iterators.partition(1:rounds, rounds ÷ 4)) do quarter
        foreach(action, quarter)
        return live()
    end
    return minimum(diff(sizes))
end

const KB, MB = 1 << 10, 1 << 20
# Compiling takes the time, and gives far more to free.
const ROUNDS = ccall(:vitrolib_compile_mode, Symbol, ()) in (:auto, :min) ? 400 : 40

@test growth(ROUNDS) do i
    @eval squares(v) = sum(x^2 + $i for x in v)
    @eval squares([1, 2])
end < 50KB

@test growth(ROUNDS) do i
    @eval scaled(x; $(Symbol(:factor, i)) = 1) = x * $(Symbol(:factor, i))
    @eval scaled(1; $(Symbol(:factor, i)) = 2)
end < 50KB

@test growth(ROUNDS) do i
    @eval struct Shape
        $(Symbol(:side, i))::Int
    end
    @eval Base.:(==)(a::Shape, b::Shape) = true
    @eval string(Shape(1)), [Shape(1)] == [Shape(2)]
end < 50KB

@test growth(16) do i
    @eval module Level
        const heights = fill($i, 500_000)
        struct Tile
            height::Int
        end
        Base.show(io::IO, tile::Tile) = print(io, heights[tile.height])
        "The first tile."
        tick(; at = 1) = sum(x -> x.height, [Tile(at)])
    end
    @eval Level.tick(), string(Level.Tile(1))
end < 2MB

@test growth(16) do i
    m = Module()
    Core.eval(m, :(data = zeros(500_000); first_of() = map(x -> x, data[1:2]); first_of()))
end < 2MB

@test growth(16) do i
    Base.invokelatest(eval(:(() -> length($(zeros(500_000))))))
end < 2MB

@test growth(i -> Symbol(:name, i), 200_000) < 500KB
@test growth(i -> NamedTuple{(Symbol(:key, i),),Tuple{Val{i + 10_000}}}, 60_000) < 500KB

const TABLE = zeros(5_000_000)
lookup(i) = TABLE[i]
lookup(1)
before = live()
const TABLE = nothing
@test live() < before - 30MB

# What is still in use outlives all that.
struct Kept
    tag::Union{Int8,Float32,Nothing}
end
kept = (Kept[Kept(Int8(1)), Kept(nothing)], ntuple(i -> 0.5i, 100), Val(123_456), Symbol("kept", 1))
describe(x::Kept) = "kept $(x.tag)"
described = describe.(kept[1])
@eval describe(x::Int) = 0
@eval describe(x::Int) = 1
GC.gc()
@test describe.(kept[1]) == described
@test typeof(kept[2]) === NTuple{100,Float64} && kept[3] === Val(123_456) && kept[4] === :kept1

# Code that is running stays, though nothing else can reach its module.
@eval module Passing
    function outlive(replace)
        total = 0
        for i in 1:200_000
            total += i == 150_000 ? replace()::Int : 1
        end
        return total
    end
end
replace_passing() = (eval(:(module Passing end)); GC.gc(); @eval sum(sqrt, 1:300_000); 1)
@test Passing.outlive(replace_passing) == 200_000
