# Reductions along dimensions.
#
# The result has the type of `init`. Without one it has the array's element type if its first value
# fits that, and else the type of that value; it is copied to a wider type if a later value does not
# fit. In type-stable code that branch is dead.

reduced_size(shape::Dims{N}, dims) where {N} = ntuple(d -> d in dims ? 1 : shape[d], Val(N))

function mapreduce_dims(f::F, op::O, a::AbstractArray{T}, dims, init) where {F,O,T}
    dims isa Union{Number,Tuple{Vararg{Number}},AbstractArray,AbstractSet,Generator} ||
        return mapreduce_dims(f, op, a, dimension_numbers(a, dims), init)
    all(d -> d isa Integer && d >= 1, dims) ||
        throw(ArgumentError("region dimension(s) must be ≥ 1, got $dims"))
    if !is_one_based(a)
        reduced(d) = d in dims ? IdentityUnitRange(firstindex(a, d):firstindex(a, d)) : axes(a, d)
        result = mapreduce_dims(f, op, from_one(a), dims, init)
        return with_axes(a, result, ntuple(reduced, Val(ndims(a))))
    end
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
    if isconcretetype(T)
        result = fill!(similar(a, typeof(seed), shape), seed)
        return reduce_into!(f, op, result, shape, source, extents, true)
    end
    is_seeded = !(starts_from_identity(op, T) && seed isa T)
    result = similar(a, reduced_eltype(op, T, seed), shape)
    fill!(result, is_seeded ? seed : reduce_empty(op, T))
    totals = reduce_into!(f, op, result, shape, source, extents, is_seeded)
    return promote_extremes!(f, op, totals, a)
end

function reduced_eltype(op::O, ::Type{T}, seed) where {O,T}
    Declared = promote_union(T)
    op === merge_extrema && return seed[1] isa Declared ? Tuple{Declared,Declared} : typeof(seed)
    is_kept = is_sum(op) || is_product(op) ? T !== Any && seed isa T : seed isa Declared
    return is_kept ? Declared : typeof(seed)
end

promote_union(::Type{T}) where {T} =
    T isa Union ? promote_type(promote_union(getfield(T, :a)), promote_union(getfield(T, :b))) : T

# Numbers of mixed types are promoted with `zero(T)` or `one(T)`.
starts_from_identity(op::O, ::Type{T}) where {O,T} =
    (is_sum(op) || is_product(op)) && (Signed <: T || AbstractFloat <: T) && T <: Number

# Julia starts every `max` from the least of the first slice, and every `min` from the greatest.
# That changes no value, but it promotes numbers of mixed types.
function promote_extremes!(f::F, op::O, result::AbstractArray, a::AbstractArray) where {F,O}
    op === max || op === min || op === merge_extrema || return result
    firsts = map(f, view(a, axes(result)...))
    all(x -> x isa Union{Real,Tuple{Real,Real}} && !any(isnan, x), firsts) || return result
    start = op === merge_extrema ? reverse(reduce(op, firsts)) :
            reduce(op === max ? min : max, firsts)
    return map!(x -> op(start, x), result, result)
end

function reduce_nothing(f::F, op::O, a::AbstractArray{T}, shape::Dims, dims) where {F,O,T}
    R = f === identity ? T : result_type(Typeof(f), T)
    !is_sum(op) && !is_product(op) && all(d -> size(a, d) > 0, dims) && return similar(a, R, shape)
    x = reduce_empty(op, R)
    return fill!(similar(a, typeof(x), shape), x)
end

# A sum along dimensions starts from zero, so it is never `-0.0`, nor one of the arrays summed.
first_total(op::O, x) where {O} =
    is_sum(op) && x isa Union{AbstractFloat,Complex,AbstractArray} ? zero(x) + x :
    reduce_first(op, x)

# The size `dims` with the dimensions that are reduced before any is kept merged into the first.
@inline function merged_size(dims::Dims{N}, shape::Dims{N}) where {N}
    (N < 2 || shape[1] != 1) && return dims
    later = merged_size(tail(dims), tail(shape))
    return shape[2] == 1 ? (dims[1] * later[1], 1, tail(later)...) : dims
end

# Visits `source` in the order of memory. If `is_seeded`, the first cell holds its first element
# already, and each of the others starts when its first element is reached.
function reduce_into!(f::F, op::O, result, shape::Dims, items, extents::Dims,
                      is_seeded::Bool) where {F,O}
    # One long column is summed more accurately than many short ones.
    dims = items isa Snapshot ? merged_size(extents, shape) : extents
    source = items isa Snapshot ? new_struct(typeof(items), items.data, dims) : items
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
    target = x isa T || !may_widen ? result : with_eltype(promote_total(T, typeof(x)), result)
    target[i] = x
    return target
end

promote_total(::Type{A}, ::Type{B}) where {A,B} = promote_type(A, B)
promote_total(::Type{Tuple{A,B}}, ::Type{Tuple{C,D}}) where {A,B,C,D} =
    Tuple{promote_type(A, C),promote_type(B, D)}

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
