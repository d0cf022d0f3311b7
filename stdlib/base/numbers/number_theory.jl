# Divisors, modular arithmetic, counting and powers, for any kind of integer.

export gcd, lcm, gcdx, invmod, powermod

"The greatest common divisor of the arguments, or of an array's elements. It is never negative."
function gcd(x::T, y::T) where {T<:Integer}
    while !iszero(y)
        x, y = y, rem(x, y)
    end
    return checked_abs(x)
end

# Stein's algorithm shifts and subtracts, which a machine does much faster than it divides.
function gcd(x::T, y::T) where {T<:BitInteger}
    (iszero(x) | iszero(y)) && return checked_abs(x | y)
    (isone(x) | isone(y)) && return one(T)  # as when an integer meets a fraction
    twos = trailing_zeros(x | y)
    a = magnitude(x) >> trailing_zeros(x)
    b = magnitude(y) >> trailing_zeros(y)
    while a !== b
        # Counting the zeros need not wait to know which is larger.
        zeros = trailing_zeros(a - b) & (8 * type_size(T) - 1)
        a, b = min(a, b), ifelse(a < b, b - a, a - b) >> zeros
    end
    return checked_abs(rem(a << twos, T))
end
gcd(x::Real, y::Real) = gcd(promote_sizes(gcd, x, y)...)
gcd(x::Union{Integer,Rational}) = checked_abs(x)
gcd(x::Real, y::Real, z::Real, rest::Real...) = fold_tuple(identity, gcd, gcd(gcd(x, y), z), rest)
gcd(items::AbstractArray{<:Real}) = foldl(gcd, items; init = zero(eltype(items)))

"The least common multiple of the arguments, or of an array's elements. It is never negative."
lcm(x::T, y::T) where {T<:Integer} =
    iszero(x) || iszero(y) ? zero(x) : checked_abs(checked_mul(x, div(y, gcd(x, y))))
lcm(x::Real, y::Real) = lcm(promote_sizes(lcm, x, y)...)
lcm(x::Union{Integer,Rational}) = checked_abs(x)
lcm(x::Real, y::Real, z::Real, rest::Real...) = fold_tuple(identity, lcm, lcm(lcm(x, y), z), rest)
lcm(items::AbstractArray{<:Real}) =
    isempty(items) ? one(eltype(items)) : foldl(lcm, items; init = first(items))

# Promotes the operands of `f`, which ignores signs, so that a negative one may become unsigned.
promote_sizes(f, x::Real, y::Real) = promote_unlike(f, x, y)
promote_sizes(f, x::Signed, y::Unsigned) = promote(abs(x), y)
promote_sizes(f, x::Unsigned, y::Signed) = promote(x, abs(y))

"`(d, u, v)` such that `d == gcd(x, y) == u * x + v * y`."
function gcdx(x::T, y::T) where {T<:Integer}
    iszero(x) && iszero(y) && return (x, x, x)
    u, next_u = one(T), zero(T)
    v, next_v = zero(T), one(T)
    while !iszero(y)
        q, r = divrem(x, y)
        x, y = y, r
        u, next_u = next_u, u - q * next_u
        v, next_v = next_v, v - q * next_v
    end
    return x < 0 ? (checked_neg(x), -u, -v) : (x, u, v)
end
gcdx(x::Real, y::Real) = gcdx(promote_unlike(gcdx, x, y)...)
gcdx(x::Real) = (gcd(x), signbit(x) ? -one(numerator(x)) : one(numerator(x)))
function gcdx(x::Real, y::Real, z::Real, rest::Real...)
    partial, u, v = gcdx(x, y)
    divisor, scale, others... = gcdx(partial, z, rest...)
    return (divisor, u * scale, v * scale, others...)
end

"The `y` such that `x * y` is 1 modulo `m`, or in the wrapping arithmetic of a type."
function invmod(x::Integer, m::Integer)
    iszero(m) && throw(DomainError(m, "`m` must not be 0."))
    T = promote_typeof(x, m)
    # The coefficients may be negative, so unsigned numbers move to a signed type that holds them.
    S = T <: Unsigned ? signed(widen(T)) : T
    divisor, inverse, _ = gcdx(S(x), S(m))
    isone(divisor) || throw(DomainError((x, m), "Greatest common divisor is $divisor."))
    return convert(typeof(mod(x, m)), mod(inverse, S(m)))
end
invmod(x::BitInteger) = invmod(x, typeof(x))
invmod(x::BitInteger, ::Type{T}) where {T<:BitInteger} =
    rem(invmod(big(x), big(1) << bit_width(T)), T)

"`x^n` modulo `m`, without overflow."
function powermod(x::Integer, n::Integer, m::T) where {T<:Integer}
    square = T(n < 0 ? invmod(x, m) : mod(x, m))
    result = mod(one(T), m)
    remaining = magnitude(n)
    while !iszero(remaining)
        isodd(remaining) && (result = multiply_mod(result, square, m))
        square = multiply_mod(square, square, m)
        remaining >>= 1
    end
    return result
end

function multiply_mod(x::T, y::T, m::T) where {T<:Integer}
    product, overflowed = mul_with_overflow(x, y)
    return overflowed ? T(mod(widemul(x, y), m)) : mod(product, m)
end

export isqrt, factorial, binomial

"The largest integer whose square is at most `n`."
function isqrt(n::T) where {T<:Integer}
    iszero(n) && return n
    root = T <: BitInteger ? unsafe_trunc(T, sqrt(n)) : T(trunc(sqrt(n)))
    # A step of Newton's method lands on the answer or just above it.
    root = (root + div(n, root)) >> 1
    return root > div(n, root) ? root - one(T) : root
end
isqrt(n::Bool) = n

"The product of the integers from 1 to `n`. Beyond 20, `n` should be a `BigInt`."
function factorial(n::Integer)
    n < 0 && throw(DomainError(n, "`n` must not be negative."))
    product = one(promote_type(typeof(n), Int))
    factor = product
    while factor < n
        factor += one(factor)
        product, overflowed = mul_with_overflow(product, factor)
        overflowed && throw(OverflowError("factorial($n) overflows; use factorial(big($n))"))
    end
    return product
end
factorial(::Bool) = true

"The number of ways to choose `k` of `n` things: the coefficient of `x^k` in `(1 + x)^n`."
function binomial(n::T, k::T) where {T<:Integer}
    k < 0 && return zero(T)
    n < 0 && return flipsign(binomial(checked_sub(k - one(T), n), k), isodd(k) ? -1 : 1)
    k > n && return zero(T)
    ways = one(T)
    for i in one(T):min(k, n - k)
        product, overflowed = mul_with_overflow(ways, n - i + one(T))
        if overflowed
            next = div(widemul(ways, n - i + one(T)), i)
            next <= typemax(T) || throw(OverflowError("binomial($n, $k) overflows"))
            ways = rem(next, T)
        else
            ways = div(product, i)
        end
    end
    return ways
end
binomial(n::Bool, k::Bool) = n >= k
binomial(n::Integer, k::Integer) = binomial(promote(n, k)...)
function binomial(x::Number, k::Integer)
    ways = one(x) / one(k)
    for i in 1:k
        ways *= (x - (i - 1)) / i
    end
    return k < 0 ? zero(ways) : ways
end

export ispow2, nextpow, prevpow

"Whether `x` is 2 to some integer power."
ispow2(x::Integer) = x > 0 && count_ones(+x) == 1
ispow2(x::AbstractFloat) = significand(x) == 1
ispow2(x::Rational) = ispow2(x.num) && ispow2(x.den)

"The smallest power of `base`, with an exponent that is not negative, that is at least `x`."
function nextpow(base::Real, x::Real)
    x > 0 || throw(DomainError(x, "`x` must be positive."))
    base > 1 || throw(DomainError(base, "the base must be greater than 1."))
    x <= 1 && return base == 2 && x isa Integer ? one(x) : one(base)
    below = prevpow(base, x)
    below == x && return below
    base == 2 && x isa Integer && return below << 1  # which wraps round, as shifts do
    return below isa Integer ? checked_mul(below, oftype(below, base)) : below * base
end

"The largest power of `base`, with an exponent that is not negative, that is at most `x`."
function prevpow(base::Real, x::Real)
    x >= 1 || throw(DomainError(x, "`x` must be ≥ 1."))
    base > 1 || throw(DomainError(base, "the base must be greater than 1."))
    base == 2 && x isa Integer && return one(x) << exponent(x)
    base isa Integer && isfinite(x) || return largest_power(base, x)
    x isa BigInt && !(base isa BigInt) && return prevpow(big(base), x)
    power = one(base)
    while true
        next, overflowed = mul_with_overflow(power, base)
        overflowed && x >= widemul(power, base) && checked_mul(power, base)
        (overflowed || next > x) && return power
        power = next
    end
end

# The logarithm may be off by one either way.
function largest_power(base::Real, x::Real)
    n = floor(Int, log(base, x))
    return base^(base^(n + 1) <= x ? n + 1 : base^n <= x ? n : n - 1)
end

export nextprod

"`nextprod(factors, x)` is the least product of powers of the factors that is at least `x`."
function nextprod(factors::Union{Tuple{Vararg{Integer}},AbstractVector{<:Integer}}, x::Real)
    x > 0 || throw(DomainError(x, "`x` must be positive."))
    x <= typemax(Int) || throw(ArgumentError("unsafe for x > typemax(Int), got $x"))
    !isempty(factors) && all(>(1), factors) ||
        throw(DomainError(factors, "each factor must be greater than 1."))
    return Int(least_product(collect(Int, factors), 1, Int128(1), ceil(Int, x)))
end

# The least multiple of `product` by the factors from number `i` on that reaches `goal`.
function least_product(factors::Vector{Int}, i::Int, product::Int128, goal::Int)
    least = typemax(Int128)
    while product < goal
        i < length(factors) && (least = min(least, least_product(factors, i + 1, product, goal)))
        product *= factors[i]
    end
    return min(least, product)
end
