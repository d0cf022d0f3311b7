# Numbers that are evenly spaced on a logarithmic scale.

export logrange

"What `logrange` gives."
struct LogRange{T<:AbstractFloat} <: AbstractArray{T,1}
    start::T
    stop::T
    len::Int
    log_start::Twice  # these two are used for the machine's floats
    log_step::Twice

    function LogRange{T}(from, to, len::Integer) where {T<:AbstractFloat}
        start, stop = T(from), T(to)
        start > 0 && stop > 0 && isfinite(start) && isfinite(stop) ||
            throw(DomainError((start, stop), "LogRange needs ends that are positive and finite"))
        len >= 0 || throw(ArgumentError("LogRange($start, $stop, $len): negative length"))
        len != 1 || start == stop || throw(ArgumentError(
            "LogRange($start, $stop, $len): endpoints differ, while length is 1"))
        low, high = twice_log.(T <: IEEEFloat ? Float64.((start, stop)) : (1.0, 1.0))
        return new(start, stop, len, low, over(plus(high, negated(low)), max(Int(len) - 1, 1)))
    end
end

"`logrange(start, stop, length)` holds numbers each of which is the same multiple of the last."
logrange(start::Real, stop::Real, length::Integer) =
    LogRange{float(promote_type(typeof(start), typeof(stop)))}(start, stop, length)
logrange(start::Real, stop::Real; length::Integer) = logrange(start, stop, length)

size(r::LogRange) = (r.len,)

@inline function getindex(r::LogRange{T}, i::Int) where {T}
    @boundscheck checkbounds(r, i)
    (i == 1 || i == r.len) && return i == 1 ? r.start : r.stop
    T <: IEEEFloat || return r.start * (r.stop / r.start)^(T(i - 1) / (r.len - 1))
    element = T(rounded_exp(multiply_add(r.log_step, Float64(i - 1), r.log_start)))
    return min(element, floatmax(T))
end

# Logarithms have twice the precision, so that an element that is a whole number comes out exact.

const LOG_OF_2 = Twice(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56)

@inline function multiply_add(x::Twice, k::Float64, y::Twice)
    product = x.hi * k
    total = exact_sum(product, y.hi)
    return Twice(total.hi, total.lo + fma(x.hi, k, -product) + fma(x.lo, k, y.lo))
end

@inline function rounded_exp(x::Twice)
    power = round(x.hi * inv(LOG_OF_2.hi))
    rest = multiply_add(LOG_OF_2, -power, x)
    return ldexp(rounded(small_exp(exact_sum(rest.hi, rest.lo))), unsafe_trunc(Int, power))
end

const INVERSE_FACTORIALS = ntuple(k -> 1 / factorial(k + 2), Val(14))  # from that of 3

# By Taylor's series, for `abs(x) <= log(2) / 2`. The error is about a hundredth of the last bit.
@inline function small_exp(x::Twice)
    r, square = x.hi, x.hi * x.hi
    first_order = exact_sum(1.0, r)
    second_order = exact_sum(first_order.hi, square / 2)
    tail = fma(square * r, evalpoly(r, INVERSE_FACTORIALS), fma(r, r, -square) / 2)
    return Twice(second_order.hi,
                 tail + fma(x.lo, second_order.hi + tail, first_order.lo + second_order.lo))
end

# One step of Newton's method corrects the ordinary logarithm.
function twice_log(x::Float64)
    power = round(log2(x))
    near_one = ldexp(x, -Int(power))
    guess = log(near_one)
    back = small_exp(Twice(guess, 0.0))
    correction = ((near_one - back.hi) - back.lo) / near_one
    return multiply_add(LOG_OF_2, power, Twice(guess, correction))
end

show(io::IO, r::LogRange{T}) where {T} =
    print(io, "LogRange{", T, "}(", r.start, ", ", r.stop, ", ", r.len, ")")
