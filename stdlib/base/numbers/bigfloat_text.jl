# BigFloats as text, and from it.

function read_number(::Type{BigFloat}, text::AbstractString, base::Union{Nothing,Integer})
    z = new_big_float(big_precision)
    return read_into!(z, big_rounding, text, base === nothing ? 0 : checked_parse_base(base))
end

tryparse(::Type{BigFloat}, text::AbstractString; base::Union{Nothing,Integer} = nothing) =
    read_number(BigFloat, text, base)

function assign!(z::BigFloat, mode::Int32, text::AbstractString)
    read_into!(z, mode, text, 0) === nothing &&
        throw(parse_failure(BigFloat, String(text), nothing))
    return z
end

# Gives `z`, or `nothing` if `text` is no number. With base 0, a prefix such as `0x` chooses one.
function read_into!(z::BigFloat, mode::Int32, text::AbstractString, base::Int)
    digits = String(strip(text))
    '\0' in digits && return nothing
    status = ccall((:mpfr_set_str, :libmpfr), Int32, (Mpfr, Cstring, Int32, Int32),
                   z, digits, base, mode)
    return status == 0 ? z : nothing
end

# The first `count` digits of a finite `x`, rounded, and the power of ten of the first of them.
function decimal_digits(x::BigFloat, count::Int)
    check_big_room(4 * count)
    bytes, power = Vector{UInt8}(undef, max(count + 2, 7)), Ref(0)
    ccall((:mpfr_get_str, :libmpfr), Ptr{UInt8}, (Ptr{UInt8}, Ref{Int}, Int32, Int, Mpfr, Int32),
          bytes, power, 10, count, x, mpfr_code(RoundNearest))
    return (String(bytes[signbit(x)+1:signbit(x)+count]), iszero(x) ? 0 : power[] - 1)
end

power_text(power::Int) = string(power < 0 ? "e-" : "e+", string(abs(power); pad = 2))

function big_float_text(x::BigFloat, count::Int)
    isfinite(x) || return string(Float64(x))
    digits, power = decimal_digits(x, count)
    is_fixed = -5 < power < 6
    point = is_fixed ? max(power + 1, 1) : 1
    is_fixed && (digits = rpad("0"^max(-power, 0) * digits, point, '0'))
    after_point = rpad(rstrip(digits[point+1:end], '0'), 1, '0')
    return string(signbit(x) ? "-" : "", digits[1:point], '.', after_point,
                  is_fixed ? "" : power_text(power))
end

# With enough digits to tell `x` from its neighbours.
string(x::BigFloat) =
    big_float_text(x, ccall((:mpfr_get_str_ndigits, :libmpfr), Int, (Int32, Int), 10, x.prec))
print(io::IO, x::BigFloat) = print(io, string(x))
show(io::IO, x::BigFloat) = print(io, is_compact(io) ? big_float_text(x, 6) : string(x))

# A finite `x` that is not negative, as C's `%f`, if `fixed`, or `%e` writes it.
function rounded_digits(x::BigFloat, fixed::Bool, precision::Int)
    if fixed
        scaled = round(BigInt, exact_product(x, exact_float(big(10)^precision)))
        digits, ending = string(scaled; pad = precision + 1), ""
    else
        digits, power = decimal_digits(x, precision + 1)
        ending = power_text(power)
    end
    point = ncodeunits(digits) - precision
    return string(digits[1:point], precision > 0 ? "." : "", digits[point+1:end], ending)
end
