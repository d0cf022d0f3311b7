# References: a cell that holds one value, or one element of an array.

"A mutable cell that holds one value, read and written as `cell[]`. `Ref(x)` makes one."
mutable struct RefValue{T} <: Ref{T}
    x::T
    RefValue{T}() where {T} = new()
    RefValue{T}(x) where {T} = new(x)
end

RefValue(x::T) where {T} = RefValue{T}(x)
Ref(x::T) where {T} = RefValue{T}(x)
Ref{T}() where {T} = RefValue{T}()
Ref{T}(x) where {T} = RefValue{T}(x)

getindex(cell::RefValue) = getfield(cell, :x)
setindex!(cell::RefValue{T}, x) where {T} = (setfield!(cell, :x, convert(T, x)); cell)
isassigned(cell::RefValue) = isdefined(cell, :x)

"A reference to one element of an array, made by `Ref(array, index)`."
struct RefArray{T,A} <: Ref{T}
    x::A
    i::Int
end

Ref(array::AbstractArray{T}, index::Integer) where {T} = RefArray{T,typeof(array)}(array, index)
getindex(element::RefArray) = element.x[element.i]
setindex!(element::RefArray, x) = (element.x[element.i] = x; element)

convert(::Type{Ref{T}}, x::Ref{T}) where {T} = x
convert(::Type{Ref{T}}, x) where {T} = RefValue{T}(x)

# A reference is a collection of no dimensions, which is how it shields a value from broadcasting.
eltype(::Type{<:Ref{T}}) where {T} = T
size(::Ref) = ()
axes(::Ref) = ()
ndims(::Union{Ref,Type{<:Ref}}) = 0
length(::Ref) = 1
isempty(::Ref) = false
iterate(cell::Ref) = (cell[], nothing)
iterate(::Ref, ::Any) = nothing
getindex(cell::Ref, ::CartesianIndex{0}) = cell[]
