# Finding a simple fraction near a number, by continued fractions.

export rationalize

"The simplest fraction with parts of type `T` that is within `tol` of `x`."
function rationalize(::Type{T}, x::AbstractFloat; tol::Real = eps(x)) where {T<:Integer}
    tol < 0 && throw(ArgumentError("negative tolerance $tol"))
    isnan(x) && throw(InexactError(nameof(T), T, x))
    isinf(x) && return Rational{T}(Int(sign(x)), 0)
    return simplest_fraction(T, x, tol)
end
function rationalize(::Type{T}, x::Union{Integer,Rational}; tol::Real = 0) where {T<:Integer}
    tol < 0 && throw(ArgumentError("negative tolerance $tol"))
    numerator(x) isa T && iszero(tol) && return Rational{T}(x)
    return isinf(x) ? Rational{T}(x) : simplest_fraction(T, Rational{BigInt}(x), tol)
end
rationalize(::Type{T}, z::Complex; options...) where {T<:Integer} =
    Complex(rationalize(T, z.re; options...), rationalize(T, z.im; options...))
rationalize(x::Number; options...) = rationalize(Int, x; options...)
rationalize(x::Union{Integer,Rational}; options...) = Rational(x)

# Walks the continued fraction of `x`. `num // den` is the latest convergent, and `miss` is
# `abs(den * x - num)`, which Euclid's remainders give without rounding.
function simplest_fraction(::Type{T}, x::Real, tol::Real) where {T<:Integer}
    x < 0 && return -simplest_fraction(T, -x, tol)
    tolerance = x isa Rational ? Rational{BigInt}(tol) : oftype(x, tol)
    old_num, old_den, old_miss = zero(T), one(T), x
    num, den, miss = one(T), zero(T), one(x)
    while true
        steps = div(old_miss, miss)
        next_miss = rem(old_miss, miss)
        weight, old_weight = oftype(tolerance, den), oftype(tolerance, old_den)
        done = next_miss <= tolerance * (steps * weight + old_weight)
        if done && !iszero(tolerance)
            # Fewer steps may already be close enough.
            steps = max(cld(old_miss - tolerance * old_weight, miss + tolerance * weight), 0)
        end
        isfinite(steps) && (T === BigInt || steps <= typemax(T)) || return fraction(num, den)
        next_num, next_den = widemul(T(steps), num) + old_num, widemul(T(steps), den) + old_den
        T === BigInt || max(next_num, next_den) <= typemax(T) || return fraction(num, den)
        done && return fraction(T(next_num), T(next_den))
        old_num, old_den, old_miss = num, den, miss
        num, den, miss = T(next_num), T(next_den), next_miss
    end
end
