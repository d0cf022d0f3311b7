# Views and reshapes: arrays that show another array's elements without copying them.
#
# Both check their own bounds and then index the parent in the ordinary way, so they stay safe
# when the parent shrinks.

export SubArray, view, parentindices, selectdim, @view, @views, reshape, vec, dropdims

"The elements of `parent` at `indices`, each an `Int` or an array of positions. See `view`."
struct SubArray{T,N,P,I,IsLinear} <: AbstractArray{T,N}
    parent::P
    indices::I
end

# `written` holds the indices before `to_indices`, which tell a whole dimension from part of one.
@inline function new_view(a::AbstractArray{T}, indices::Tuple, written::Tuple = indices) where {T}
    rank = nfields(selected_size(indices))
    linear = IndexStyle(a) isa IndexLinear && is_evenly_spaced(written)
    return new_struct(SubArray{T,rank,typeof(a),typeof(indices),linear}, a, indices)
end

# Whether the elements selected are a fixed distance apart in the parent.
is_evenly_spaced(::Tuple{}) = true
function is_evenly_spaced(indices::Tuple)
    index, later = indices[1], tail(indices)
    index isa Integer && return is_evenly_spaced(later)
    later isa Tuple{Vararg{Integer}} && return index isa Union{Colon,AbstractRange}
    return index isa Colon && later[1] isa Union{Colon,AbstractUnitRange} && is_evenly_spaced(later)
end

@inline selected_size(::Tuple{}) = ()
@inline selected_size(indices::Tuple) = (index_size(indices[1])..., selected_size(tail(indices))...)
index_size(::Int) = ()
index_size(positions::AbstractArray) = size(positions)

"Like `a[indices...]`, but sharing the elements with `a`."
@inline function view(a::AbstractArray, indices::Vararg{Any,N}) where {N}
    resolved = to_indices(a, indices)
    @boundscheck checkbounds(a, resolved...)
    return view_of(a, resolved, indices)
end

view_of(a, indices::Tuple, written::Tuple) = new_view(a, indices, written)
view_of(r::AbstractRange, indices::Tuple{AbstractRange{Int}}, ::Tuple) = r[indices[1]]

const SimpleIndex = Union{Int,AbstractVector{Int}}

# A view of a view looks straight into the parent, so that recursion builds no tower of types.
view_of(v::SubArray{T,N,P,<:Tuple{Vararg{SimpleIndex}}},
        indices::Tuple{Vararg{SimpleIndex,N}}, ::Tuple) where {T,N,P} =
    new_view(v.parent, parent_indices(v.indices, indices))

# Each index of the view takes as many subscripts as it has dimensions.
@propagate_inbounds parent_indices(::Tuple{}, subscripts::Tuple) = ()
@propagate_inbounds function parent_indices(indices::Tuple, subscripts::Tuple)
    index, later = indices[1], tail(indices)
    index isa Int && return (index, parent_indices(later, subscripts)...)
    index isa AbstractVector &&
        return (index[subscripts[1]], parent_indices(later, tail(subscripts))...)
    own = fit_subscripts(size(index), subscripts)
    others = extents_after_rank(subscripts, Val(ndims(index)))
    return (index[own...], parent_indices(later, others)...)
end

size(v::SubArray) = selected_size(v.indices)
parent(v::SubArray) = v.parent

"The indices in its parent that a view shows."
parentindices(v::SubArray) = v.indices
parentindices(a::AbstractArray) = axes(a)

@propagate_inbounds function getindex(v::SubArray{T,N}, subscripts::Vararg{Int,N}) where {T,N}
    @boundscheck checkbounds(v, subscripts...)
    return v.parent[(@inbounds parent_indices(v.indices, subscripts))...]
end

@propagate_inbounds function setindex!(v::SubArray{T,N}, x, subscripts::Vararg{Int,N}) where {T,N}
    @boundscheck checkbounds(v, subscripts...)
    v.parent[(@inbounds parent_indices(v.indices, subscripts))...] = x
    return v
end

const LinearView{T,N,P,I} = SubArray{T,N,P,I,true}

IndexStyle(::Type{<:LinearView}) = IndexLinear()

# A linear index into such a view comes here from the fallbacks, and needs no division.
@propagate_inbounds get_at(v::LinearView, indices::Dims) = v.parent[linear_position(v, indices)]
@propagate_inbounds set_at!(v::LinearView, x, indices::Dims) =
    setindex!(v.parent, x, linear_position(v, indices))
is_canonical(::LinearView, ::Dims) = false

@inline function linear_position(v::LinearView, indices::Dims)
    @boundscheck checkbounds(v, indices...)
    dims = size(v.parent)
    start = linear_index(dims, map(first, v.indices))
    return start + (linear_index(size(v), indices) - 1) * spacing(dims, v.indices)
end

spacing(dims::Tuple, ::Tuple{}) = 1
spacing(dims::Tuple, indices::Tuple) = indices[1] isa Int ?
    first_extent(dims) * spacing(later_extents(dims), tail(indices)) : step(indices[1])

sizeof(v::SubArray{T}) where {T} = length(v) * element_size(T)
similar(v::SubArray, ::Type{T}, dims::Dims) where {T} = similar(v.parent, T, dims)

# Copies only the elements in view, into a parent just large enough for them.
function detached(v::SubArray{T,N,Array{T,M},<:Tuple{Vararg{SimpleIndex,M}}}) where {T,N,M}
    compact = allocate(T, map(length, v.indices))
    indices = map(leading_positions, v.indices)
    copied = indices isa typeof(v.indices) ? new_struct(typeof(v), compact, indices) :
             new_view(compact, indices)
    return copy_columns!(copied, v)
end

leading_positions(::Int) = 1
leading_positions(positions::OneTo) = positions
leading_positions(positions::Union{UnitRange,StepRange,Vector}) =
    convert(typeof(positions), 1:length(positions))
leading_positions(positions) = 1:length(positions)

function might_alias(a::SubArray, b::SubArray)
    comparable = a.parent === b.parent && nfields(a.indices) == nfields(b.indices)
    comparable && any(map(never_meet, a.indices, b.indices)) && return false
    return shares_memory(storage(a), storage(b))
end

never_meet(a, b) = false
never_meet(a::Union{Int,AbstractUnitRange}, b::Union{Int,AbstractUnitRange}) =
    last(a) < first(b) || last(b) < first(a)

"A view of `a` with index `i` along dimension `d`."
selectdim(a::AbstractArray, d::Integer, i) =
    view(a, ntuple(k -> k == d ? i : Colon(), max(d, ndims(a)))...)

"`@view a[i, j]` is `view(a, i, j)`, where the indices may use `begin` and `end`."
macro view(ex)
    ex isa Expr && ex.head === :ref || throw(ArgumentError(
        "Invalid use of @view macro: argument must be a reference expression A[...]."))
    return esc(Expr(:ref, Expr(:call, Viewer{true}, ex.args[1]), ex.args[2:end]...))
end

"Makes every slice in an expression a view."
macro views(ex)
    return esc(with_views(ex))
end

# Indexing a `Viewer` gives a view of what it wraps; wrapping leaves `begin` and `end` to lowering.
# Unless `Always`, single elements and collections other than arrays are indexed as usual.
struct Viewer{Always,A}
    collection::A
end

Viewer{Always}(collection) where {Always} = Viewer{Always,Typeof(collection)}(collection)

firstindex(v::Viewer, d...) = firstindex(v.collection, d...)
lastindex(v::Viewer, d...) = lastindex(v.collection, d...)

@propagate_inbounds getindex(v::Viewer{Always}, indices::Vararg{Any,N}) where {Always,N} =
    Always ? view(v.collection, indices...) : dotview(v.collection, indices...)

# What `a[indices...] .= x` writes to.
@propagate_inbounds function dotview(a, indices::Vararg{Any,N}) where {N}
    is_slice = a isa AbstractArray && !(indices isa Tuple{Vararg{Union{Number,CartesianIndex}}})
    return is_slice ? view(a, indices...) : a[indices...]
end

with_views(x) = x

function with_views(ex::Expr)
    head = ex.head
    (head === :quote || isempty(ex.args)) && return ex
    args = Any[with_views(arg) for arg in ex.args]
    if head === :ref
        args[1] = Expr(:call, Viewer{false}, args[1])
    elseif is_assignment_head(head)
        args[1] = target_with_views(ex.args[1])
    elseif head === :macrocall && ex.args[1] === Symbol("@view")
        return ex
    end
    return Expr(head, args...)
end

is_assignment_head(head::Symbol) = endswith(String(head), '=')

# The target of an assignment stays an indexing expression.
function target_with_views(ex)
    ex isa Expr && ex.head === :tuple && return Expr(:tuple, map(target_with_views, ex.args)...)
    ex isa Expr && ex.head === :ref && return Expr(:ref, map(with_views, ex.args)...)
    return with_views(ex)
end

struct ReshapedArray{T,N,P} <: AbstractArray{T,N}
    parent::P
    dims::Tuple{Vararg{Int,N}}
end

IndexStyle(::Type{<:ReshapedArray}) = IndexLinear()
size(a::ReshapedArray) = a.dims
parent(a::ReshapedArray) = a.parent
similar(a::ReshapedArray, ::Type{T}, dims::Dims) where {T} = similar(a.parent, T, dims)

@propagate_inbounds getindex(a::ReshapedArray, i::Int) = a.parent[i]
@propagate_inbounds setindex!(a::ReshapedArray, x, i::Int) = (a.parent[i] = x; a)

"The same elements in another shape. One length may be `:`, to be worked out."
reshape(a::AbstractArray, dims::Vararg{Union{Integer,Colon,OneTo},N}) where {N} = reshape(a, dims)

function reshape(a::AbstractArray, shape::Tuple)
    count(d -> d isa Colon, shape) <= 1 ||
        throw(DimensionMismatch("new dimensions $shape may have at most one omitted dimension"))
    known = checked_element_count(map(d -> d isa Colon ? 1 : to_extent(d), shape))
    omitted = known == 0 ? 0 : div(Int(length(a)), known)
    dims = map(d -> d isa Colon ? omitted : to_extent(d), shape)
    element_count(dims) == length(a) || throw(DimensionMismatch(
        "new dimensions $shape must be consistent with array length $(length(a))"))
    return reshaped(a, dims)
end

reshaped(a::AbstractArray{T}, dims::Dims{N}) where {T,N} =
    N == 1 && a isa AbstractVector ? a : ReshapedArray{T,N,typeof(a)}(a, dims)
reshaped(a::ReshapedArray, dims::Dims) = reshaped(a.parent, dims)
reshaped(a::Array{T}, dims::Dims{N}) where {T,N} =
    N == 1 && a isa Vector ? a : new_struct(Array{T,N}, a.data, dims, length(a), 0)

reshape(a::AbstractArray, ::Val{N}) where {N} =
    reshape(a, ntuple(d -> d < N ? size(a, d) : Colon(), Val(N)))

"The same elements as a vector."
vec(a::AbstractArray) = reshaped(a, (Int(length(a)),))

"The same elements without the dimensions `dims`, which must have length 1."
function dropdims(a::AbstractArray; dims)
    for d in dims
        1 <= d <= ndims(a) || throw(ArgumentError("dropped dims must be in range 1:ndims(A)"))
        size(a, d) == 1 || throw(ArgumentError("dropped dims must all be size 1"))
    end
    allunique(dims) || throw(ArgumentError("dropped dims must be unique"))
    kept = filter(!in(dims), 1:ndims(a))
    return reshape(a, ntuple(k -> size(a, kept[k]), Val(ndims(a) - length(dims))))
end

export strides, stride

"The distance in memory between neighbours along each dimension, in elements."
strides(a::Array{T,N}) where {T,N} = ntuple(d -> stride(a, d), Val(N))

function strides(v::SubArray{T,N,<:Array,<:Tuple{Vararg{Union{Int,AbstractRange}}}}) where {T,N}
    spanned = filter(d -> !(v.indices[d] isa Int), ntuple(identity, nfields(v.indices)))
    return map(d -> step(v.indices[d]) * stride(v.parent, d), spanned)
end

"`stride(a, d)` is `strides(a)[d]`."
stride(a::Array, d::Integer) = prod(k -> size(a, k), 1:d-1; init = 1)
stride(a::AbstractArray, d::Integer) = strides(a)[d]
