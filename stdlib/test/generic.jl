# Wrappers that have only the least interface of their abstract type, for testing generic code.

export GenericString, GenericArray, GenericDict, GenericSet, GenericOrder

"A string that is not a `String`."
struct GenericString <: AbstractString
    string::AbstractString
end

Base.ncodeunits(s::GenericString) = ncodeunits(s.string)::Int
Base.codeunit(s::GenericString) = codeunit(s.string)
Base.codeunit(s::GenericString, i::Int) = codeunit(s.string, i)
Base.isvalid(s::GenericString, i::Int) = isvalid(s.string, i)::Bool
Base.iterate(s::GenericString, i::Int = 1) = iterate(s.string, i)

"An array that is not an `Array`."
struct GenericArray{T,N} <: AbstractArray{T,N}
    a::Array{T,N}
end

GenericArray{T}(args...) where {T} = GenericArray(Array{T}(args...))
GenericArray{T,N}(::UndefInitializer, sizes...) where {T,N} =
    GenericArray(Array{T,N}(undef, sizes...))

Base.size(array::GenericArray) = size(array.a)
Base.getindex(array::GenericArray, indices::Int...) = array.a[indices...]
Base.setindex!(array::GenericArray, value, indices::Int...) = (array.a[indices...] = value; array)
Base.similar(::GenericArray, ::Type{T}, sizes::Dims) where {T} = GenericArray{T}(undef, sizes)

"A dictionary that is not a `Dict`."
struct GenericDict{K,V} <: AbstractDict{K,V}
    s::AbstractDict{K,V}
end

Base.length(dict::GenericDict) = length(dict.s)
Base.iterate(dict::GenericDict, state...) = iterate(dict.s, state...)
Base.get(dict::GenericDict, key, default) = get(dict.s, key, default)
Base.setindex!(dict::GenericDict, value, key) = (dict.s[key] = value; dict)
Base.pop!(dict::GenericDict, key, default...) = pop!(dict.s, key, default...)

"A set that is not a `Set`."
struct GenericSet{T} <: AbstractSet{T}
    s::AbstractSet{T}
end

Base.length(set::GenericSet) = length(set.s)
Base.iterate(set::GenericSet, state...) = iterate(set.s, state...)
Base.in(item, set::GenericSet) = item in set.s

"A value that has an order, and nothing else."
struct GenericOrder{T}
    val::T
end

Base.isless(a::GenericOrder, b::GenericOrder) = isless(a.val, b.val)
