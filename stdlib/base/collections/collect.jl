# Gathering elements into arrays: collect, map and filter.
#
# When an iterator does not declare its element type, the array starts with the type of the first
# element, and is copied to a wider type whenever an element does not fit. In type-stable code that
# branch is dead, so inference sees one array type. Only an empty result needs to ask inference.

export collect

"""
`collect(itr)` is an array of the elements of `itr`, with its shape if it has one.
`collect(T, itr)` converts them to `T`.
"""
collect(itr) = IteratorEltype(itr) isa HasEltype ? collect(eltype(itr), itr) : collect_like((), itr)

collect(a::AbstractArray{T}) where {T} = a isa Array ? copy(a) : collect_from_one(T, a)
collect(::Type{T}, itr) where {T} = with_axes_of(Array, collect_from_one(T, itr), itr)

# `result` holds the elements of `itr`, and takes its axes if it has any.
with_axes_of(model, result::AbstractArray, itr) =
    has_columns(itr) || !(IteratorSize(itr) isa HasShape) ? result :
    with_axes(model, result, axes(itr))

function collect_from_one(::Type{T}, itr) where {T}
    if has_finite_length(itr)
        result = array_like((), T, shape_of(itr))
        has_columns(itr) && return copy_columns!(result, itr)
        i = 0
        for x in itr
            i < length(result) || throw(ArgumentError("the iterator is longer than its `length`"))
            result[i+=1] = x
        end
        return result
    end
    grown = Vector{T}(undef, 0)
    return fold_left(identity, push!, itr, grown)
end

# The same elements, in a collection whose `eltype` can be trusted.
with_known_eltype(itr) = IteratorEltype(itr) isa HasEltype ? itr :
                         has_columns(itr) ? collect(itr) : collect_by_iterating((), itr)

function has_finite_length(itr)
    known = IteratorSize(itr)
    known isa IsInfinite && throw(MethodError(collect, (itr,)))
    return !(known isa SizeUnknown)
end

# An array of the same kind as `model`, or an `Array` if that is no array.
array_like(model::AbstractArray, ::Type{T}, dims::Tuple) where {T} = similar(model, T, dims)
array_like(model, ::Type{T}, dims::Tuple) where {T} = Array{T,nfields(dims)}(undef, dims)

# `a`, or a copy of it if `model` has a `similar` that gives something else than an `Array`.
function in_kind_of(model::AbstractArray, a::Array{T}) where {T}
    model isa Array && return a
    result = similar(model, T, size(a))
    return result isa Array ? a : copyto!(result, a)
end

function collect_like(model, itr)
    if has_columns(itr)
        source, shape = snapshot(itr), shape_of(itr)
        checked_element_count(shape) === 0 && return allocate(inferred_eltype(itr), shape)
        head = value_at(column_at(source, column_subscripts(shape, 1)), 1)
        return collect_columns(head, source, shape)
    end
    return with_axes_of(model, collect_by_iterating(model, itr), itr)
end

function collect_by_iterating(model, itr)
    dims = has_finite_length(itr) ? shape_of(itr) : nothing
    next = iterate(itr)
    if next === nothing
        return array_like(model, inferred_eltype(itr), dims === nothing ? (0,) : dims)
    end
    item, state = next
    result = array_like(model, typeof(item), dims === nothing ? (1,) : dims)
    result[1] = item
    dims === nothing && return push_widening!(result, itr, state)
    return fill_widening!(result, 1, itr, state)
end

function fill_widening!(result::AbstractArray{T}, filled::Int, itr, state) where {T}
    while true
        next = iterate(itr, state)
        next === nothing && return result
        item = getfield(next, 1)
        state = getfield(next, 2)
        filled += 1
        if !(item isa T)
            wider = widen_for(result, filled - 1, item)
            wider[filled] = item
            return fill_widening!(wider, filled, itr, state)
        end
        result[filled] = item
    end
end

function push_widening!(result::AbstractVector{T}, itr, state) where {T}
    if itr isa Flatten  # which folds as nested loops
        return fold_from(identity, push_or_widen!, result, itr, iterate(itr, state))
    end
    while true
        next = iterate(itr, state)
        next === nothing && return result
        item = getfield(next, 1)
        state = getfield(next, 2)
        item isa T || return push_widening!(push_or_widen!(result, item), itr, state)
        push!(result, item)
    end
end

@inline function push_or_widen!(v::AbstractVector{T}, item) where {T}
    result = item isa T ? v : widen_for(v, length(v), item)
    push!(result, item)
    return result
end

# A copy of the first `filled` elements of `a`, in an array of its size that can also hold `item`.
function widen_for(a::AbstractArray{T}, filled::Int, item) where {T}
    wider = similar(a, promote_typejoin(T, typeof(item)), size(a))
    for i in 1:filled
        wider[i] = a[i]
    end
    return wider
end

# The element type for collecting an iterator that turned out to be empty.
function inferred_eltype(itr)
    IteratorEltype(itr) isa HasEltype && return eltype(itr)
    itr isa Generator && itr.f === identity && return inferred_eltype(itr.iter)
    return join_union(return_type(Tuple{typeof(first),typeof(itr)}))
end

# What inference says of a call with a function and arguments of these types, of which one may be
# `Union{}`.
result_type(types::Vararg{Any,N}) where {N} =
    tuple_type(types...) === Union{} ? Union{} : return_type(Tuple{types...})

# The type that widening would reach after seeing each member of the union `T`.
function join_union(::Type{T}) where {T}
    T isa Union || return T
    return promote_typejoin(join_union(getfield(T, :a)), join_union(getfield(T, :b)))
end

export map, map!, foreach

"`map(f, a, ...)` applies `f` to corresponding elements, and gathers the results."
map(f, itr) = collect_like(itr, Generator(f, itr))

function map(f, a, b, more...)
    model = (a, b, more...) isa Tuple{Vararg{BitArray}} ? a : ()
    return collect_like(model, Generator(f, a, b, more...))
end

# Converting the elements of a range gives a range.
map(::Type{T}, r::Union{UnitRange,OneTo}) where {T<:Real} = T(first(r)):T(last(r))
map(::Type{T}, r::StepRange) where {T<:Real} = T(first(r)):T(step(r)):T(last(r))
map(::Type{T}, r::StepRangeLen) where {T<:AbstractFloat} =
    StepRangeLen{T}(r.ref, r.step, r.len, r.offset)

"`map!(f, destination, a, ...)` stores the results of `map(f, a, ...)` in `destination`."
function map!(f::F, destination::AbstractArray, sources::Vararg{AbstractArray,N}) where {F,N}
    results = N === 0 ? Generator(f, destination) : Generator(f, sources...)
    if has_columns(results) && all(a -> size(a) === size(destination), sources)
        return copy_columns!(destination, results)
    end
    for (i, x) in zip(eachindex(destination), results)
        destination[i] = x
    end
    return destination
end

"`foreach(f, a, ...)` calls `f` on corresponding elements, for its effects."
function foreach(f::F, itr) where {F}
    for x in itr
        f(x)
    end
    return nothing
end

foreach(f::F, t::Tuple) where {F} = fold_tuple(f, (_, _) -> nothing, nothing, t)
foreach(f, a, b, more...) = foreach(Splat(f), zip(a, b, more...))

export filter, filter!

"`filter(f, collection)` is a copy with only the elements for which `f` is true."
function filter(f::F, a::AbstractArray{T}) where {F,T}
    a isa BitArray && return keep_into!(f, similar(a, T, (length(a),)), a)
    return in_kind_of(a, keep_into!(f, Vector{T}(undef, length(a)), a))
end

function filter(f::F, a::Array{T}) where {F,T}
    n = length(a)
    kept, count = Vector{T}(undef, n), 0
    from, to = getfield(a, :data), getfield(kept, :data)
    for i in 1:n
        x = buffer_get(from, i)
        buffer_set!(to, count + 1, x)
        count += f(x)::Bool
    end
    return cut_to!(kept, count)
end

filter(f) = Fix1(filter, f)

"`filter!(f, collection)` removes the elements for which `f` is false."
filter!(f::F, v::AbstractVector) where {F} = keep_into!(f, v, v)

# Storing every element, and advancing only past those kept, leaves no branch to mispredict.
function keep_into!(f::F, kept::AbstractVector, source::AbstractArray) where {F}
    count, shift = 0, index_shift(kept)
    for x in source
        kept[count+1+shift] = x
        count += ifelse(f(x)::Bool, 1, 0)
    end
    return cut_to!(kept, count)
end

function cut_to!(v::AbstractVector, count::Int)
    resize!(v, count)
    return v isa Vector ? sizehint!(v, count) : v
end
