# A number is also a collection of no dimensions that holds itself.

iterate(x::Number) = (x, nothing)
iterate(::Number, ::Any) = nothing
length(::Number) = 1
size(::Number) = ()
size(::Number, dimension::Integer) = dimension >= 1 ? 1 : throw(BoundsError())
axes(::Number) = ()
axes(x::Number, dimension::Integer) = OneTo(size(x, dimension))
ndims(::Number) = 0
ndims(::Type{<:Number}) = 0
eltype(::Type{T}) where {T<:Number} = T
isempty(::Number) = false
first(x::Number) = x
last(x::Number) = x
firstindex(::Number) = 1
lastindex(::Number) = 1
keys(::Number) = OneTo(1)
eachindex(::Number) = OneTo(1)
in(x::Number, y::Number) = x == y
copy(x::Number) = x
map(f, x::Number, rest::Number...) = f(x, rest...)
transpose(x::Number) = x
adjoint(x::Number) = conj(x)

getindex(x::Number) = x
getindex(x::Number, ::CartesianIndex{0}) = x
function getindex(x::Number, index::Integer, rest::Integer...)
    (index == 1 && all(isone, rest)) || throw(BoundsError(x, (index, rest...)))
    return x
end

get(x::Number, i::Union{Integer,Dims}, default) = all(isone, i) ? x : default
get(default::Callable, x::Number, i::Union{Integer,Dims}) = all(isone, i) ? x : default()
