# An array seen with its dimensions in another order.

export PermutedDimsArray, permutedims!

"`PermutedDimsArray(a, order)` is like `permutedims(a, order)`, but shares the elements with `a`."
struct PermutedDimsArray{T,N,Order,Inverse,P<:AbstractArray} <: AbstractArray{T,N}
    parent::P
end

function PermutedDimsArray(a::AbstractArray{T,N}, order) where {T,N}
    chosen = checked_order(a, order)
    inverse = ntuple(d -> findfirst(==(d), chosen)::Int, Val(N))
    return PermutedDimsArray{T,N,chosen,inverse,typeof(a)}(a)
end

@inline in_order(items::Tuple, ::Val{Order}) where {Order} =
    ntuple(d -> getfield(items, getfield(Order, d)), Val(nfields(Order)))

parent(a::PermutedDimsArray) = a.parent
size(a::PermutedDimsArray{T,N,Order}) where {T,N,Order} = in_order(size(a.parent), Val(Order))
axes(a::PermutedDimsArray{T,N,Order}) where {T,N,Order} = in_order(axes(a.parent), Val(Order))
strides(a::PermutedDimsArray{T,N,Order}) where {T,N,Order} = in_order(strides(a.parent), Val(Order))
similar(a::PermutedDimsArray, ::Type{T}, dims::Dims) where {T} = similar(a.parent, T, dims)
elsize(::Type{<:PermutedDimsArray{T,N,O,I,P}}) where {T,N,O,I,P} = elsize(P)
unsafe_convert(::Type{Ptr{T}}, a::PermutedDimsArray) where {T} = bitcast(Ptr{T}, pointer(a.parent))

@propagate_inbounds function getindex(a::PermutedDimsArray{T,N,O,Inverse},
                                      subscripts::Vararg{Int,N}) where {T,N,O,Inverse}
    @boundscheck checkbounds(a, subscripts...)
    return a.parent[in_order(subscripts, Val(Inverse))...]
end

@propagate_inbounds function setindex!(a::PermutedDimsArray{T,N,O,Inverse}, x,
                                       subscripts::Vararg{Int,N}) where {T,N,O,Inverse}
    @boundscheck checkbounds(a, subscripts...)
    a.parent[in_order(subscripts, Val(Inverse))...] = x
    return a
end

@inline snapshot(a::PermutedDimsArray{T,N,O,I,Array{T,N}}) where {T,N,O,I} =
    new_struct(StridedSnapshot{T,N,false}, a.parent.data, size(a), strides(a))

"Like `permutedims`, but into `destination`."
function permutedims!(destination::AbstractArray, a::AbstractArray, order)
    source = PermutedDimsArray(unaliased(destination, a), order)
    axes(destination) == axes(source) ||
        throw(DimensionMismatch("destination tensor of incorrect size"))
    return copyto!(destination, source)
end

showarg(io::IO, a::PermutedDimsArray{T,N,Order}, toplevel) where {T,N,Order} =
    show_as_call(io, "PermutedDimsArray", a, toplevel, Order)
