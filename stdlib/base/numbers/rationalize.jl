# Finding a simple fraction near a number, by continued fractions.

export rationalize

"The simplest fraction with parts of type `T` that is within `tol` of `x`."
function rationalize(::Type{T}, x::AbstractFloat; tol::Real = eps(x)) where {T<:Integer}
    isnan(x) && throw(InexactError(nameof(T), T, x))
    isinf(x) && return Rational{T}(Int(sign(x)), 0)
    return simplest_fraction(T, x, tol)
end
rationalize(::Type{T}, x::Union{Integer,Rational}; tol::Real = 0) where {T<:Integer} =
    simplest_fraction(T, Rational(x), tol)
rationalize(x::Real; options...) = rationalize(Int, x; options...)

# Walks the continued fraction of `x`. `num // den` is the latest convergent, and `miss` is
# `abs(den * x - num)`, which Euclid's remainders give without rounding.
function simplest_fraction(::Type{T}, x::Real, tol::Real) where {T<:Integer}
    tol < 0 && throw(ArgumentError("negative tolerance $tol"))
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
