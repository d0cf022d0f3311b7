# The module Base.Ryu, through which packages write floats into a vector of bytes. The `write`
# functions put the text at `position`, and return the position after it. `hash` keeps a decimal
# point that no digit needs, and `plus` or `space` marks a number that is not negative.

const POINT = UInt8('.')

# Room for any value of the type, with no exponent and no decimals.
neededdigits(::Type{Float64}) = 326
neededdigits(::Type{Float32}) = 50
neededdigits(::Type{Float16}) = 23

function put_number!(f::F, bytes::AbstractVector{UInt8}, position::Integer, x::AbstractFloat,
                     plus::Bool, space::Bool) where {F}
    sign = signbit(x) && !isnan(x) ? "-" : plus ? "+" : space ? " " : ""
    text = sign * (isfinite(x) ? f(abs(x)) : string(abs(x)))
    copyto!(bytes, position, codeunits(text))
    return position + ncodeunits(text)
end

# `text` with the point and the exponent's letter as asked for.
function spelled(text::String, hash::Bool, letter::UInt8, point::UInt8, trims::Bool)
    stop = something(findfirst('e', text), ncodeunits(text) + 1)
    digits, power = text[1:stop-1], text[stop+1:end]
    trims && '.' in digits && (digits = chopsuffix(rstrip(digits, '0'), "."))
    hash && !('.' in digits) && (digits *= ".")
    return string(replace(digits, '.' => Char(point)), isempty(power) ? "" : Char(letter), power)
end

# The fewest digits that parse back to `x`.
writeshortest(bytes::AbstractVector{UInt8}, position::Integer, x::AbstractFloat, plus::Bool = false,
              space::Bool = false, hash::Bool = true) =
    put_number!(bytes, position, x, plus, space) do size
        hash ? string(size) : spelled(string(size), false, UInt8('e'), POINT, true)
    end

# With `precision` decimals.
writefixed(bytes::AbstractVector{UInt8}, position::Integer, x::AbstractFloat, precision::Integer,
           plus::Bool = false, space::Bool = false, hash::Bool = false, point::UInt8 = POINT,
           trims::Bool = false) =
    put_number!(bytes, position, x, plus, space) do size
        spelled(rounded_digits(Float64(size), true, Int(precision)), hash, UInt8('e'), point, trims)
    end

# With one digit, `precision` decimals and an exponent.
writeexp(bytes::AbstractVector{UInt8}, position::Integer, x::AbstractFloat, precision::Integer,
         plus::Bool = false, space::Bool = false, hash::Bool = false, letter::UInt8 = UInt8('e'),
         point::UInt8 = POINT, trims::Bool = false) =
    put_number!(bytes, position, x, plus, space) do size
        spelled(rounded_digits(Float64(size), false, Int(precision)), hash, letter, point, trims)
    end

function as_string(write!::F, x::AbstractFloat, precision::Integer, options...) where {F}
    bytes = Vector{UInt8}(undef, neededdigits(Float64) + precision)
    return String(resize!(bytes, write!(bytes, 1, x, precision, options...) - 1))
end

writeshortest(x::AbstractFloat) = string(x)
writefixed(x::AbstractFloat, precision::Integer, options...) =
    as_string(writefixed, x, precision, options...)
writeexp(x::AbstractFloat, precision::Integer, options...) =
    as_string(writeexp, x, precision, options...)
