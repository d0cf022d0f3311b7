# Runs library functions on a vector while their callbacks shrink it or start to lie. Each call may
# return or throw, but the process must survive, and no element may come from outside an array.
using LinearAlgebra

const LENGTH = 3000
const countdown = Ref(0)

struct Item <: Number
    n::Int
    name::String
end

const victim = Ref(Item[])
const table = Ref(Dict{Item,Int}())

# At the chosen call, the vector moves to a tiny buffer. From then on, the answer is `true`.
function meddle()
    if (countdown[] -= 1) == 0
        pushfirst!(empty!(victim[]), Item(0, "item"))
        empty!(table[])
    end
    return countdown[] <= 0
end

Base.isless(a::Item, b::Item) = (meddle(); a.n < b.n)
Base.:(==)(a::Item, b::Item) = (meddle(); a.n == b.n)
Base.hash(a::Item, h::UInt) = (meddle(); hash(a.n, h))
Base.:+(a::Item, b::Item) = (meddle(); Item(a.n + b.n, b.name))
Base.:*(a::Item, b::Item) = (meddle(); Item(a.n * b.n, b.name))
Base.zero(::Item) = Item(0, "item")
Base.conj(a::Item) = a
Base.convert(::Type{Item}, n::Int) = (meddle(); Item(n, "item"))

struct Liar{N} <: AbstractArray{Item,N} end
Base.size(::Liar{N}) where {N} = ntuple(d -> d > 1 ? 2 : meddle() ? 10^6 : LENGTH, N)
Base.getindex(::Liar{N}, ::Vararg{Int,N}) where {N} = (meddle(); Item(1, "item"))
Base.setindex!(a::Liar{N}, x, ::Vararg{Int,N}) where {N} = (meddle(); a)
Base.similar(::Liar, ::Type{T}, dims::Dims) where {T} = Array{T}(undef, map(n -> min(n, 2), dims))

struct Shifty <: Integer end
Base.Int(::Shifty) = meddle() ? 10^7 : 2
Base.convert(::Type{Int}, i::Shifty) = Int(i)
Base.promote_rule(::Type{Shifty}, ::Type{Int}) = Int

struct ShiftyRange <: AbstractUnitRange{Int} end
Base.first(::ShiftyRange) = meddle() ? -10^7 : 2
Base.last(::ShiftyRange) = meddle() ? 10^7 : 9

struct Wrapper <: AbstractVector{Item}
    items::Vector{Item}
end
Base.size(::Wrapper) = (LENGTH,)
Base.@propagate_inbounds Base.getindex(w::Wrapper, i::Int) = w.items[i]

weight(x::Item) = (meddle(); Float64(sizeof(x.name)))
same(x::Item) = (meddle(); x)
liar, liars, shifty, span = Liar{1}(), Liar{2}(), Shifty(), ShiftyRange()

const CALLS = [
    v -> sort!(v), v -> sort!(sort!(v; by = x -> x.n); rev = true), v -> v[sortperm(v)],
    v -> partialsort!(v, 1:9), v -> map(same, v), v -> map!(same, v, v), v -> same.(v),
    v -> v .= same.(v), v -> v .= v .+ liar, v -> liar .+ v, v -> v .+ liars,
    v -> sum(weight, v), v -> sum(weight, view(v, 2:LENGTH)), v -> sum(weight, Wrapper(v)),
    v -> sum(weight, view(v, collect(1:LENGTH))), v -> map(same, view(v, LENGTH:-1:1)),
    v -> [x + y for x in v, y in view(v, 1:2)], v -> [x + y for (x, y) in zip(v, v)],
    v -> sum(liars; dims = 2), v -> sum(v; dims = 2), v -> cumsum(v), v -> cumsum(liar),
    v -> accumulate!(+, v, liar), v -> copyto!(v, liar), v -> copyto!(liar, v), v -> v == liar,
    v -> v[:] = liar, v -> fill!(view(v, :), 1), v -> fill!(v, 1), v -> [v; liar], v -> [v liar],
    v -> dot(v, liar), v -> dot(liar, v), v -> v' * liar, v -> liars' * v, v -> v * liar[1:2, :]',
    v -> reverse(liar), v -> circshift(liars, 1), v -> repeat(liar, 2), v -> permutedims(liars),
    v -> liar[1:99], v -> v[span], v -> copy(view(v, span)), v -> deleteat!(v, span),
    v -> splice!(v, span), v -> popat!(v, shifty), v -> deleteat!(v, shifty),
    v -> insert!(v, shifty, 1), v -> sizehint!(v, shifty), v -> isassigned(v, shifty),
    v -> copyto!(v, shifty, v, shifty, shifty), v -> reverse!(v, 1, shifty), v -> unique!(v),
    v -> copy(view(v, StepRangeLen(1, 2^60, 17))), v -> findall(==(v[1]), v),
    v -> filter(==(v[1]), v), v -> append!(v, liar), v -> sort!(liars; dims = 1),
    v -> foreach(x -> delete!(table[], x), v), v -> foreach(x -> get!(table[], x, 0), v),
]

is_sound(x::Item) = x.name == "item"
is_sound(a::Array) = all(i -> !isassigned(a, i) || is_sound(a[i]), eachindex(a))
is_sound(_) = true

const ITEMS = [Item(mod(i * 7919, LENGTH), "item") for i in 1:LENGTH]

for (number, call) in enumerate(CALLS), chosen in 1:8
    println(number, " ", chosen)
    flush(stdout)
    countdown[] = typemax(Int)
    victim[] = copy(ITEMS)
    table[] = Dict(Item(x.n, "key") => 1 for x in ITEMS[1:9])
    countdown[] = chosen
    result = try
        call(victim[])
    catch e
        e isa Union{BoundsError,DimensionMismatch,UndefRefError,ArgumentError,ErrorException} ||
            rethrow()
    end
    is_sound(result) && is_sound(victim[]) || error("an element came from nowhere")
    length(collect(table[])) == count(Returns(true), table[]) || error("a table lost count")
end

# A table that cannot grow, because one of its keys no longer hashes, must not fill up.
mutable struct Fragile
    is_broken::Bool
end
Base.hash(x::Fragile, h::UInt) = x.is_broken ? error("broken") : h

fragile = Fragile(false)
keys_held = Set{Any}([fragile])
fragile.is_broken = true
for i in 1:40
    try push!(keys_held, i) catch end
end
0 in keys_held && error("found a key that was never added")
