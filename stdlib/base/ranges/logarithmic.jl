# Numbers that are evenly spaced on a logarithmic scale.

export logrange

"What `logrange` gives."
struct LogRange{T<:AbstractFloat} <: AbstractArray{T,1}
    start::T
    stop::T
    len::Int

    function LogRange{T}(from, to, len::Integer) where {T<:AbstractFloat}
        start, stop = T(from), T(to)
        start > 0 && stop > 0 && isfinite(start) && isfinite(stop) ||
            throw(DomainError((start, stop), "LogRange needs ends that are positive and finite"))
        len >= 0 || throw(ArgumentError("LogRange($start, $stop, $len): negative length"))
        len != 1 || start == stop || throw(ArgumentError(
            "LogRange($start, $stop, $len): endpoints differ, while length is 1"))
        return new(start, stop, len)
    end
end

"`logrange(start, stop, length)` holds numbers each of which is the same multiple of the last."
logrange(start::Real, stop::Real, length::Integer) =
    LogRange{float(promote_type(typeof(start), typeof(stop)))}(start, stop, length)
logrange(start::Real, stop::Real; length::Integer) = logrange(start, stop, length)

size(r::LogRange) = (r.len,)

function getindex(r::LogRange{T}, i::Int) where {T}
    @boundscheck checkbounds(r, i)
    (i == 1 || i == r.len) && return i == 1 ? r.start : r.stop
    T <: CpuFloat || return r.start * (r.stop / r.start)^(T(i - 1) / (r.len - 1))
    return T(weighted_geometric_mean(Float64(r.start), Float64(r.stop), i - 1, r.len - 1))
end

# `a * (b / a)^(k / n)`. A first guess is corrected by comparing its `n`th power with the right one
# in twice the precision, so that a whole number comes out exact.
function weighted_geometric_mean(a::Float64, b::Float64, k::Int, n::Int)
    guess = exp2(((n - k) * log2(a) + k * log2(b)) / n)
    high, low, scale = wide_product(wide_power(a, n - k), wide_power(b, k))
    guess_high, guess_low, guess_scale = wide_power(guess, n)
    shift = scale - guess_scale
    excess = ((ldexp(high, shift) - guess_high) + (ldexp(low, shift) - guess_low)) / guess_high
    return muladd(guess, expm1(log1p(excess) / n), guess)
end

# `(high + low) * 2^scale`, which neither overflows nor loses the last bit.
const WideFloat = Tuple{Float64,Float64,Int}

function wide_product(x::WideFloat, y::WideFloat)
    product = x[1] * y[1]
    rest = fma(x[1], y[1], -product) + (x[1] * y[2] + x[2] * y[1])
    high = product + rest
    low, scale = rest - (high - product), x[3] + y[3]
    return high < 0x1p-300 ? (high * 0x1p300, low * 0x1p300, scale - 300) : (high, low, scale)
end

function wide_power(x::Float64, n::Int)
    fraction, scale = frexp(x)
    result, square = (1.0, 0.0, 0), (fraction, 0.0, scale)
    while n > 0
        isodd(n) && (result = wide_product(result, square))
        square, n = wide_product(square, square), n >> 1
    end
    return result
end

show(io::IO, r::LogRange{T}) where {T} =
    print(io, "LogRange{", T, "}(", r.start, ", ", r.stop, ", ", r.len, ")")
