# Numbers from text. Each `read_number` returns the number, or the exception that `parse` should
# throw and `tryparse` should turn into `nothing`.

export parse, tryparse, @int128_str, @uint128_str

"The number of type `T` that `text` spells. An integer may have a `base`, or a prefix such as `0x`."
function parse(::Type{T}, text::AbstractString;
               base::Union{Nothing,Integer} = nothing) where {T<:Number}
    result = read_number(T, String(text), base)
    result isa Exception && throw(result)
    return result
end

function parse(::Type{T}, c::AbstractChar; base::Integer = 10) where {T<:Integer}
    check_parse_base(base)
    digit = isascii(c) ? digit_value(UInt8(c), Int(base)) : typemax(Int)
    digit < base || throw(ArgumentError("invalid base $base digit $(repr(c))"))
    return convert(T, digit)
end

"Like `parse`, but `nothing` if `text` is not such a number."
function tryparse(::Type{T}, text::AbstractString;
                  base::Union{Nothing,Integer} = nothing) where {T<:Number}
    result = read_number(T, String(text), base)
    return result isa Exception ? nothing : result
end

check_parse_base(base::Integer) =
    2 <= base <= 62 || throw(ArgumentError("invalid base: base must be 2 ≤ base ≤ 62, got $base"))

# Letters of either case count from 10, until the base is so large that it needs both.
function digit_value(byte::UInt8, base::Int)
    0x30 <= byte <= 0x39 && return Int(byte - 0x30)
    0x41 <= byte <= 0x5a && return Int(byte - 0x41) + 10
    0x61 <= byte <= 0x7a && return Int(byte - 0x61) + (base <= 36 ? 10 : 36)
    return typemax(Int)
end

# The index of the first character from `i` on that is not white space.
function skip_space(text::String, i::Int)
    while i <= string_length(text) && !(0x20 < string_byte(text, i) < 0x80) && isspace(text[i])
        i = nextind(text, i)
    end
    return i
end

# What precedes an integer's digits: whether it is negative, its base, and where the digits start.
function integer_prefix(text::String, base::Union{Nothing,Integer}, has_sign::Bool)
    base === nothing || check_parse_base(base)
    i = skip_space(text, 1)
    sign = has_sign && i <= string_length(text) ? string_byte(text, i) : 0x00
    negative = sign == UInt8('-')
    (negative || sign == UInt8('+')) && (i = skip_space(text, i + 1))
    base === nothing || return (negative, Int(base), i)
    if i < string_length(text) && string_byte(text, i) == UInt8('0')
        letter = string_byte(text, i + 1)
        letter == UInt8('x') && return (negative, 16, i + 2)
        letter == UInt8('o') && return (negative, 8, i + 2)
        letter == UInt8('b') && return (negative, 2, i + 2)
    end
    return (negative, 10, i)
end

function read_number(::Type{T}, text::String, base::Union{Nothing,Integer}) where {T<:BitInteger}
    negative, radix, start = integer_prefix(text, base, T <: Signed)
    total = zero(T)
    i = start
    while i <= string_length(text)
        digit = digit_value(string_byte(text, i), radix)
        digit < radix || break
        # A negative number accumulates downward, so that `typemin` can be reached.
        total, too_wide = mul_with_overflow(total, rem(radix, T))
        total, too_far = add_with_overflow(total, rem(negative ? -digit : digit, T))
        too_wide | too_far && return OverflowError("overflow parsing $(repr(text))")
        i += 1
    end
    i > start && skip_space(text, i) > string_length(text) && return total
    return integer_syntax_error(text, i, radix)
end

@noinline function integer_syntax_error(text::String, i::Int, base::Int)::ArgumentError
    all(isspace, text) && return ArgumentError("input string is empty or only contains whitespace")
    i > ncodeunits(text) && return ArgumentError("premature end of integer: $(repr(text))")
    isspace(text[i]) && return ArgumentError("extra characters after whitespace in $(repr(text))")
    return ArgumentError("invalid base $base digit $(repr(text[i])) in $(repr(text))")
end

function read_number(::Type{Bool}, text::String, base::Union{Nothing,Integer})
    word = strip(text)
    value = word == "true" ? 1 : word == "false" ? 0 : tryparse(UInt8, word; base)
    (value == 0 || value == 1) && return value == 1
    return ArgumentError("invalid Bool representation: $(repr(text))")
end

function read_number(::Type{T}, text::String, ::Nothing) where {T<:IEEEFloat}
    result = Ref(0.0)
    valid = ccall(:vitrolib_parse_float, Bool, (String, Bool, Ref{Float64}),
                  text, T === Float32, result)
    return valid ? T(result[]) : unparsable(T, text)
end

@noinline unparsable(@nospecialize(T::Type), text::String)::ArgumentError =
    ArgumentError("cannot parse $(repr(text)) as $T")

"An `Int128` literal. The parser uses this for integers too large for 64 bits."
macro int128_str(text)
    return parse(Int128, replace(text, "_" => ""))
end

"A `UInt128` literal."
macro uint128_str(text)
    return parse(UInt128, replace(text, "_" => ""))
end
