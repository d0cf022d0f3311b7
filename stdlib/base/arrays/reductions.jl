# Reductions along dimensions.
#
# The result has the type of `init`. Without one it starts with the type of its first value, and is
# copied to a wider type if a later value does not fit. In type-stable code that branch is dead.

reduced_size(shape::Dims{N}, dims) where {N} = ntuple(d -> d in dims ? 1 : shape[d], Val(N))

function mapreduce_dims(f::F, op::O, a::AbstractArray{T}, dims, init) where {F,O,T}
    all(d -> d isa Integer && d >= 1, dims) ||
        throw(ArgumentError("region dimension(s) must be ≥ 1, got $dims"))
    source = snapshot(a)
    extents = to_dims(size(source))
    shape = reduced_size(extents, dims)
    if !(init isa NoInit)
        result = fill!(similar(a, typeof(init), shape), init)
        element_count(extents) == 0 && return result
        return reduce_into!(f, op, result, shape, source, extents, false)
    end
    element_count(extents) == 0 && return reduce_nothing(f, op, a, shape, dims)
    seed = first_total(op, f(first(a)))
    # An abstract element type is kept, except that a sum over `Any` has the type of its values.
    is_kept = f === identity && seed isa T && !(T === Any && (op === add_sum || op === mul_prod))
    result = fill!(similar(a, is_kept ? T : typeof(seed), shape), seed)
    return reduce_into!(f, op, result, shape, source, extents, true)
end

function reduce_nothing(f::F, op::O, a::AbstractArray{T}, shape::Dims, dims) where {F,O,T}
    R = f === identity ? T : return_type(Tuple{typeof(f),T})
    !is_sum(op) && !is_product(op) && all(d -> size(a, d) > 0, dims) && return similar(a, R, shape)
    x = reduce_empty(op, R)
    return fill!(similar(a, typeof(x), shape), x)
end

# A sum along dimensions starts from zero, so it is never `-0.0`.
first_total(op::O, x) where {O} =
    is_sum(op) && x isa Union{AbstractFloat,Complex} ? zero(x) + x : reduce_first(op, x)

# Visits `source` in the order of memory. If `is_seeded`, the first cell holds its first element
# already, and each of the others starts when its first element is reached.
function reduce_into!(f::F, op::O, result, shape::Dims, source, dims::Dims,
                      is_seeded::Bool) where {F,O}
    rows = first_extent(dims)
    for k in 1:column_count(dims)
        subscripts = column_subscripts(dims, k)
        target = map(min, subscripts, later_extents(shape))
        before = linear_index(shape, (1, target...)) - 1
        column = column_at(source, subscripts)
        starts = is_seeded && target === subscripts
        if first_extent(shape) == 1
            total = starts && k > 1 ? first_total(op, f(value_at(column, 1))) : result[before+1]
            total = reduce_run(f, op, total, column, starts ? 2 : 1, rows)
            result = put_total!(result, total, before + 1, is_seeded)
        elseif starts
            for i in (k == 1 ? 2 : 1):rows
                x = first_total(op, f(value_at(column, i)))
                result = put_total!(result, x, before + i, true)
            end
        else
            result = combine_column!(f, op, result, shape, before, column, 1, is_seeded)
        end
    end
    return result
end

@inline function put_total!(result::AbstractArray{T}, x, i::Int, may_widen::Bool) where {T}
    target = x isa T || !may_widen ? result : with_eltype(promote_type(T, typeof(x)), result)
    target[i] = x
    return target
end

# Combines each element of `column`, from `row` on, with the one `before` places later in `result`.
function combine_column!(f::F, op::O, result::AbstractArray{T}, shape::Dims, before::Int, column,
                         row::Int, may_widen::Bool) where {F,O,T}
    cells = elements_of(result, shape)
    for i in row:first_extent(shape)
        x = op(value_at(cells, before + i), f(value_at(column, i)))
        if x isa T
            store_at!(cells, x, before + i)
        else
            wider = put_total!(result, x, before + i, may_widen)
            wider === result ||
                return combine_column!(f, op, wider, shape, before, column, i + 1, may_widen)
        end
    end
    return result
end
