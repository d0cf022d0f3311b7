# Equality, order and hashing of arrays. They look at shape and elements, never at the array's type.

==(a::AbstractArray, b::AbstractArray) = all_alike(==, a, b)
isequal(a::AbstractArray, b::AbstractArray) = a === b || all_alike(isequal, a, b)

# Whether `same` holds of the elements in every position: `true`, `false` or `missing`.
function all_alike(same::F, a::AbstractArray, b::AbstractArray) where {F}
    a isa AbstractRange && b isa AbstractRange && length(a) != length(b) && return false
    left, right = snapshot(a), snapshot(b)
    dims = to_dims(size(left))
    dims === to_dims(size(right)) && same_offsets(a, b) || return false
    element_count(dims) === 0 && return true
    T = eltype(a)
    T <: WordNumber && isconcretetype(T) && a isa Array && b isa Array{T} &&
        return same_numbers(same, a, b)
    unknown = false
    for k in 1:column_count(dims)
        subscripts = column_subscripts(dims, k)
        p, q = column_at(left, subscripts), column_at(right, subscripts)
        for i in 1:first_extent(dims)
            answer = same(value_at(p, i), value_at(q, i))
            answer === missing ? (unknown = true) : answer || return false
        end
    end
    # These tests keep `Missing` out of the inferred result where it cannot occur.
    return same === (==) && may_be_missing(eltype(a), eltype(b)) && unknown ? missing : true
end

may_be_missing(::Type{A}, ::Type{B}) where {A,B} =
    !(Union{A,B} <: Union{Number,AbstractString,AbstractChar,Symbol})

function cmp(a::AbstractVector, b::AbstractVector)
    for i in 1:min(length(a), length(b))
        x, y = a[i+index_shift(a)], b[i+index_shift(b)]
        isequal(x, y) || return isless(x, y) ? -1 : 1
    end
    return cmp(length(a), length(b))
end

isless(a::AbstractVector, b::AbstractVector) = cmp(a, b) < 0

# A long array is sampled, so that hashing `1:10^15` ends.
const MOST_ELEMENTS_HASHED = 32768

function hash(a::AbstractArray, h::UInt64)
    n = Int(length(a))
    h = hash_mix(bitcast(UInt64, n), h + 0x6a09e667f3bcc909)
    stride = div(n, MOST_ELEMENTS_HASHED) + 1
    # No element's hash waits for the one before, so the processor works on several at once.
    total = h
    while n >= 1
        code = hash(a[n+index_shift(a)], h)::UInt64
        total = (xor(total, total >> 32) + code) * 0x9e3779b97f4a7c15
        n -= stride
    end
    return hash_mix(total, h)
end

function isapprox(a::AbstractArray, b::AbstractArray; atol::Real = 0,
                  rtol::Real = atol > 0 ? 0 : max(array_tolerance(a), array_tolerance(b)),
                  nans::Bool = false, norm = euclidean_norm)
    distance = norm(a - b)
    isfinite(distance) && return distance <= max(atol, rtol * max(norm(a), norm(b)))
    return all(((x, y),) -> isapprox(x, y; atol, rtol, nans), zip(a, b))
end

array_tolerance(x::Number) = real(x) isa AbstractFloat ? sqrt(eps(typeof(real(x)))) : 0.0
array_tolerance(a::AbstractArray) = mapreduce(array_tolerance, max, a; init = 0.0)

# Scaled by the largest element, so that the squares neither overflow nor vanish.
euclidean_norm(x::Number) = float(abs(x))
function euclidean_norm(a::AbstractArray)
    largest = mapreduce(euclidean_norm, max, a; init = 0.0)
    (largest == 0 || !isfinite(largest)) && return largest
    return largest * sqrt(sum(x -> abs2(euclidean_norm(x) / largest), a))
end
