# Multi-dimensional indices, and the lazy arrays that translate between them and linear ones.

export CartesianIndex, CartesianIndices, LinearIndices

"One index for each of `N` dimensions: `a[CartesianIndex(i, j)]` is `a[i, j]`."
struct CartesianIndex{N}
    I::Tuple{Vararg{Int,N}}

    CartesianIndex{N}(subscripts::Tuple{Vararg{Integer,N}}) where {N} = new{N}(to_dims(subscripts))
end

CartesianIndex{N}(subscripts::Vararg{Integer,N}) where {N} = CartesianIndex{N}(subscripts)
CartesianIndex(subscripts::Tuple{Vararg{Integer,N}}) where {N} = CartesianIndex{N}(subscripts)
CartesianIndex(parts::Vararg{Union{Integer,CartesianIndex},N}) where {N} =
    CartesianIndex(joined_subscripts(parts))

joined_subscripts(parts::Dims) = parts
joined_subscripts(parts::Tuple) = (Tuple(parts[1])..., joined_subscripts(tail(parts))...)

Tuple(i::CartesianIndex) = i.I
convert(::Type{T}, i::CartesianIndex{1}) where {T<:Number} = convert(T, i.I[1])

length(::Union{CartesianIndex{N},Type{CartesianIndex{N}}}) where {N} = N
getindex(i::CartesianIndex, d::Integer) = i.I[d]
iterate(::CartesianIndex) = error(
    "iteration is deliberately unsupported for CartesianIndex. Use `Tuple(I)...`, not `I...`")

zero(::Union{CartesianIndex{N},Type{CartesianIndex{N}}}) where {N} =
    CartesianIndex(ntuple(Returns(0), Val(N)))
oneunit(::Union{CartesianIndex{N},Type{CartesianIndex{N}}}) where {N} =
    CartesianIndex(ntuple(Returns(1), Val(N)))
one(i::Union{CartesianIndex{N},Type{CartesianIndex{N}}}) where {N} = oneunit(i)

+(i::CartesianIndex) = i
-(i::CartesianIndex) = CartesianIndex(map(-, i.I))
+(i::CartesianIndex{N}, j::CartesianIndex{N}) where {N} = CartesianIndex(map(+, i.I, j.I))
-(i::CartesianIndex{N}, j::CartesianIndex{N}) where {N} = CartesianIndex(map(-, i.I, j.I))
*(n::Integer, i::CartesianIndex) = CartesianIndex(map(k -> n * k, i.I))
*(i::CartesianIndex, n::Integer) = n * i
min(i::CartesianIndex{N}, j::CartesianIndex{N}) where {N} = CartesianIndex(map(min, i.I, j.I))
max(i::CartesianIndex{N}, j::CartesianIndex{N}) where {N} = CartesianIndex(map(max, i.I, j.I))

# The order of the elements in memory: the last subscript counts most.
isless(i::CartesianIndex{N}, j::CartesianIndex{N}) where {N} = isless(reverse(i.I), reverse(j.I))

function show(io::IO, i::CartesianIndex)
    print(io, "CartesianIndex")
    show(io, i.I)
end

"The array of every `CartesianIndex` of an array, of a size, or of a tuple of ranges."
struct CartesianIndices{N,R<:Tuple} <: AbstractArray{CartesianIndex{N},N}
    indices::R
end

function CartesianIndices(shape::Tuple)
    ranges = map(to_axis, shape)
    return CartesianIndices{nfields(shape),typeof(ranges)}(ranges)
end

CartesianIndices(a::AbstractArray) = CartesianIndices(map(whole_axis, bounds_of(a)))
CartesianIndices(corner::CartesianIndex) = CartesianIndices(corner.I)

to_axis(n::Integer) = OneTo(Int(n))
to_axis(r::OrdinalRange{Int}) = r
to_axis(r::AbstractUnitRange{<:Integer}) = AbstractUnitRange{Int}(r)
to_axis(r::AbstractUnitRange{Int}) = r

(::Colon)(start::CartesianIndex{N}, stop::CartesianIndex{N}) where {N} =
    CartesianIndices(map(:, start.I, stop.I))
(::Colon)(start::CartesianIndex{N}, step::CartesianIndex{N}, stop::CartesianIndex{N}) where {N} =
    CartesianIndices(map(:, start.I, step.I, stop.I))

convert(::Type{T}, block::CartesianIndices) where {T<:Tuple} = convert(T, block.indices)

size(block::CartesianIndices) = map(length, block.indices)
axes(block::Union{CartesianIndices,LinearIndices}) = map(r -> axes(r)[1], block.indices)
first(block::CartesianIndices) = CartesianIndex(map(first, block.indices))
last(block::CartesianIndices) = CartesianIndex(map(last, block.indices))
step(block::CartesianIndices) = CartesianIndex(map(step, block.indices))

@inline function getindex(block::CartesianIndices{N}, subscripts::Vararg{Int,N}) where {N}
    @boundscheck checkbounds(block, subscripts...)
    return CartesianIndex(map(select_from, block.indices, subscripts))
end

get_at(block::CartesianIndices{N}, ranges::Tuple{Vararg{OrdinalRange{Int},N}}) where {N} =
    CartesianIndices(map(getindex, block.indices, ranges))
get_at(::CartesianIndices{0}, ::Tuple{}) = CartesianIndex()

reverse(block::CartesianIndices) = CartesianIndices(map(reverse, block.indices))
intersect(a::CartesianIndices{N}, b::CartesianIndices{N}) where {N} =
    CartesianIndices(map(intersect, a.indices, b.indices))
in(i::CartesianIndex{N}, block::CartesianIndices{N}) where {N} = all(map(in, i.I, block.indices))

@inline function iterate(block::CartesianIndices)
    any(isempty, block.indices) && return nothing
    i = first(block)
    return (i, i)
end

@inline function iterate(block::CartesianIndices, previous::CartesianIndex)
    subscripts = next_subscripts(block.indices, previous.I)
    subscripts === nothing && return nothing
    i = CartesianIndex(subscripts)
    return (i, i)
end

# Advances like an odometer whose first wheel turns fastest, or gives `nothing` at the end.
@inline next_subscripts(::Tuple{}, ::Tuple{}) = nothing
@inline function next_subscripts(ranges::Tuple, subscripts::Tuple)
    r, i = ranges[1], subscripts[1]
    i == last(r) || return (i + step(r), tail(subscripts)...)
    later = next_subscripts(tail(ranges), tail(subscripts))
    return later === nothing ? nothing : (first(r), later...)
end

# The opposite way. The last wheel turns back past its start.
function previous_subscripts(ranges::Tuple, subscripts::Tuple)
    r, i = ranges[1], subscripts[1]
    (i > first(r) || nfields(ranges) == 1) && return (i - 1, tail(subscripts)...)
    return (last(r), previous_subscripts(tail(ranges), tail(subscripts))...)
end

function show(io::IO, block::CartesianIndices)
    print(io, "CartesianIndices(")
    show(io, map(r -> r isa OneTo ? length(r) : r, block.indices))
    print(io, ")")
end

"The array of every linear index of an array or of a size."
struct LinearIndices{N,R<:Tuple} <: AbstractArray{Int,N}
    indices::R
end

function LinearIndices(shape::Tuple)
    ranges = map(to_axis, shape)
    return LinearIndices{nfields(shape),typeof(ranges)}(ranges)
end

LinearIndices(a::AbstractArray) = LinearIndices(map(whole_axis, bounds_of(a)))

IndexStyle(::Type{<:LinearIndices}) = IndexLinear()
size(positions::LinearIndices) = map(length, positions.indices)
first(positions::LinearIndices) = firstindex(positions)
last(positions::LinearIndices) = lastindex(positions)

@inline function getindex(positions::LinearIndices, i::Int)
    @boundscheck checkbounds(positions, i)
    return i
end

get_at(positions::LinearIndices, indices::Tuple{AbstractRange{Int}}) =
    eachindex(positions)[indices[1]]

show(io::IO, positions::LinearIndices) = print(io, "LinearIndices(", positions.indices, ")")
