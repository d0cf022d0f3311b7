# Vector literals, and folding over the arguments of a literal, however many and mixed they are.

# A short tuple is folded by recursion, so that inference follows the type of each step.
@inline function fold_arguments(op::F, result, items::Tuple) where {F}
    nfields(items) === 0 && return result
    nfields(items) > 32 && return fold_in_loop(op, result, items)
    return fold_arguments(op, op(result, getfield(items, 1)), tail(items))
end

fold_arguments(op::F, result, items::Tuple{T,Vararg{T}}) where {F,T} =
    fold_in_loop(op, op(result, getfield(items, 1)), items, 2)
fold_arguments(op::F, result, items::AbstractVector) where {F} =
    fold_in_loop(op, op(result, items[1]), items, 2)

function fold_in_loop(op::F, result, items, from::Int = 1) where {F}
    for i in from:length(items)
        result = op(result, items[i])
    end
    return result
end

# `[a, b, c]`
vect() = allocate(Any, (0,))
vect(items::Vararg{T,N}) where {T,N} = vector_of(typeof(getfield(items, 1)), items)
vect(items::Vararg{Any,N}) where {N} =
    vector_of(fold_arguments(promote_with_value, Union{}, items), items)

promote_with_value(::Type{T}, x) where {T} = promote_type(T, typeof(x))

# `T[a, b, c]`
getindex(::Type{T}, items::Vararg{Any,N}) where {T,N} = vector_of(T, items)

# The first items are stored one by one, so that each keeps its own type when they differ.
@inline function vector_of(::Type{T}, items::Tuple) where {T}
    n = nfields(items)
    data = buffer_new(T, n)
    sle_int(1, n) && store_at!(data, getfield(items, 1), 1)
    sle_int(2, n) && store_at!(data, getfield(items, 2), 2)
    sle_int(3, n) && store_at!(data, getfield(items, 3), 3)
    sle_int(4, n) && store_at!(data, getfield(items, 4), 4)
    sle_int(5, n) && store_items!(data, items, 5)
    return new_struct(Array{T,1}, data, (n,), n, 0)
end

function store_items!(data::Buffer, items::Tuple, from::Int)
    for i in from:nfields(items)
        store_at!(data, getfield(items, i), i)
    end
    return nothing
end
