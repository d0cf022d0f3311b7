# Reductions into an array that the caller supplies. They run along each dimension in which it has
# length 1. With `init = false`, they start from what it holds.

export sum!, prod!, count!, any!, all!, maximum!, minimum!, extrema!, findmax!, findmin!

function check_reducible(result::AbstractArray, a::AbstractArray)
    all(d -> size(result, d) == 1 || axes(result, d) == axes(a, d), 1:ndims(result)) ||
        throw(DimensionMismatch("cannot reduce $(axes(a)) to $(axes(result))"))
    return nothing
end

# `start(a)` gives the first value of each total, from the first slice of `a`.
function reduce_to!(f::F, op::O, start::S, result::AbstractArray, a::AbstractArray,
                    init::Bool) where {F,O,S}
    check_reducible(result, a)
    source = unaliased(result, from_one(a))
    extents = to_dims(size(source))
    shape = fit_subscripts(extents, to_dims(size(result)))
    totals = reshape(from_one(result), shape)
    init && (totals .= start(source, shape))
    isempty(source) || reduce_into!(f, op, totals, shape, snapshot(source, extents), extents, false)
    return result
end

first_slice(a::AbstractArray, shape::Dims) = view(a, map(OneTo, shape)...)

"`sum!([f,] result, a)` sums `a` along the dimensions in which `result` has length 1."
sum!(f::F, result::AbstractArray{T}, a::AbstractArray; init::Bool = true) where {F,T} =
    reduce_to!(f, add_sum, (_, _) -> Ref(zero(T)), result, a, init)
sum!(result::AbstractArray, a::AbstractArray; init::Bool = true) = sum!(identity, result, a; init)

"Like `sum!`, for products."
prod!(f::F, result::AbstractArray{T}, a::AbstractArray; init::Bool = true) where {F,T} =
    reduce_to!(f, mul_prod, (_, _) -> Ref(one(T)), result, a, init)
prod!(result::AbstractArray, a::AbstractArray; init::Bool = true) = prod!(identity, result, a; init)

"Like `sum!`, for the number of elements that are true."
count!(f::F, result::AbstractArray, a::AbstractArray; init::Bool = true) where {F} =
    sum!(x -> f(x)::Bool, result, a; init)
count!(result::AbstractArray, a::AbstractArray; init::Bool = true) =
    count!(identity, result, a; init)

"Like `sum!`, for whether any element is true."
any!(f::F, result::AbstractArray, a::AbstractArray; init::Bool = true) where {F} =
    reduce_to!(f, |, Returns(false), result, a, init)
any!(result::AbstractArray, a::AbstractArray; init::Bool = true) = any!(identity, result, a; init)

"Like `sum!`, for whether all elements are true."
all!(f::F, result::AbstractArray, a::AbstractArray; init::Bool = true) where {F} =
    reduce_to!(f, &, Returns(true), result, a, init)
all!(result::AbstractArray, a::AbstractArray; init::Bool = true) = all!(identity, result, a; init)

extremes_to!(f::F, op::O, result::AbstractArray, a::AbstractArray, init::Bool) where {F,O} =
    reduce_to!(f, op, (items, shape) -> broadcasted(f, first_slice(items, shape)), result, a, init)

"Like `sum!`, for the greatest elements."
maximum!(f::F, result::AbstractArray, a::AbstractArray; init::Bool = true) where {F} =
    extremes_to!(f, max, result, a, init)
maximum!(result::AbstractArray, a::AbstractArray; init::Bool = true) =
    maximum!(identity, result, a; init)

"Like `sum!`, for the least elements."
minimum!(f::F, result::AbstractArray, a::AbstractArray; init::Bool = true) where {F} =
    extremes_to!(f, min, result, a, init)
minimum!(result::AbstractArray, a::AbstractArray; init::Bool = true) =
    minimum!(identity, result, a; init)

"Like `sum!`, for tuples of the least and the greatest elements."
extrema!(f::F, result::AbstractArray, a::AbstractArray; init::Bool = true) where {F} =
    extremes_to!(x -> (y = f(x); (y, y)), merge_extrema, result, a, init)
extrema!(result::AbstractArray, a::AbstractArray; init::Bool = true) =
    extrema!(identity, result, a; init)

function find_to!(find::F, values::AbstractArray, indices::AbstractArray,
                  a::AbstractArray) where {F}
    check_reducible(values, a)
    check_same_size(values, indices)
    found, places = find(a; dims = filter(d -> size(values, d) == 1, 1:ndims(a)))
    return (copyto!(values, found), copyto!(indices, places))
end

"`findmax!(values, indices, a)` is like `maximum!`, and also stores where each was found."
findmax!(values::AbstractArray, indices::AbstractArray, a::AbstractArray) =
    find_to!(findmax, values, indices, a)

"Like `findmax!`, for the least elements."
findmin!(values::AbstractArray, indices::AbstractArray, a::AbstractArray) =
    find_to!(findmin, values, indices, a)
