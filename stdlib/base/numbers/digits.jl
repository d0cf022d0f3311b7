# The digits of an integer in any base, as numbers.

export ndigits, digits, digits!

function check_digit_base(base::Integer)
    -1 <= base <= 1 && throw(DomainError(base, "base must be ≥ 2 or ≤ -2"))
    return nothing
end

"The number of digits in `n`, and at least `pad`."
function ndigits(n::Integer; base::Integer = 10, pad::Integer = 1)
    check_digit_base(base)
    return max(base < 0 ? length(alternating_digits(n, base)) : count_digits(n, base), Int(pad))
end

# In a negative base the places alternate in sign, so no number needs a sign of its own.
function alternating_digits(n::Integer, base::Integer)
    out = BigInt[]
    rest = big(n)
    while !iszero(rest)
        push!(out, mod(rest, -big(base)))
        rest = cld(rest, base)
    end
    return out
end

# Dividing by a constant is several times faster.
@inline without_last_digit(n::Integer, base::Integer) =
    base == 10 ? div(n, oftype(base, 10)) : base == 2 ? div(n, oftype(base, 2)) : div(n, base)

function count_digits(n::Integer, base::Integer)
    n isa BitInteger && base == 2 && return top_set_bit(magnitude(n))
    count = 0
    rest = div(n, one(base))
    while !iszero(rest)
        rest = without_last_digit(rest, base)
        count += 1
    end
    return count
end

"The digits of `n`, the lowest first, each with the sign of `n`; at least `pad` of them."
digits(n::Integer; base::Integer = 10, pad::Integer = 1) = digits(typeof(base), n; base, pad)
digits(::Type{T}, n::Integer; base::Integer = 10, pad::Integer = 1) where {T<:Integer} =
    digits!(Vector{T}(undef, ndigits(n; base, pad)), n; base)

"Fills a vector with the lowest digits of `n`."
function digits!(out::AbstractVector{<:Integer}, n::Integer; base::Integer = 10)
    check_digit_base(base)
    T = eltype(out)
    T <: Union{Bool,BitInteger} && isconcretetype(T) && magnitude(base) - 1 > typemax(T) &&
        throw(ArgumentError("the type $T is too small for base $base"))
    base > 0 && return fill_digits!(out, n, base)
    found = alternating_digits(n, base)
    return copyto!(fill!(out, 0), first(found, length(out)))
end

function fill_digits!(out::AbstractVector, n::Integer, base::Integer)
    rest = div(n, one(base))
    for i in eachindex(out)
        next = without_last_digit(rest, base)
        out[i] = base isa Int && rest isa Int ? rest - next * base : rem(rest, base)
        rest = next
    end
    return out
end
