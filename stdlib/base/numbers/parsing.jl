# Numbers from text. Each type supplies `read_number`, which gives the number or `nothing`. Only
# when `parse` fails does `parse_failure` look again, to find out why.

export parse, tryparse, @int128_str, @uint128_str

"The number of type `T` that `text` spells. An integer may have a `base`, or a prefix such as `0x`."
function parse(::Type{T}, text::AbstractString;
               base::Union{Nothing,Integer} = nothing) where {T<:Union{Real,Complex}}
    result = read_number(T, text isa Utf8String ? text : String(text), base)
    return result === nothing ? throw(parse_failure(T, String(text), base)) : result
end

function parse(::Type{T}, c::AbstractChar; base::Integer = 10) where {T<:Integer}
    radix = checked_parse_base(base)
    digit = isascii(c) ? digit_value(UInt8(c), radix) : typemax(Int)
    digit < radix || throw(ArgumentError("invalid base $base digit $(repr(c))"))
    return convert(T, digit)
end

"Like `parse`, but `nothing` if `text` is not such a number."
function tryparse(::Type{T}, text::AbstractString;
                  base::Union{Nothing,Integer} = nothing) where {T<:Readable}
    return read_number(T, text isa Utf8String ? text : String(text), base)
end

const Readable = Union{ExactReal,Complex}

# `parse` works for a type of one's own that has a `tryparse`.
read_number(::Type{T}, text::AbstractString, base) where {T} =
    T <: Readable ? throw(MethodError(parse, (T, text))) :
    base === nothing ? tryparse(T, text) : tryparse(T, text; base)

parse_failure(@nospecialize(T::Type), text::String, base) =
    ArgumentError("cannot parse $(repr(text)) as $T")

function checked_parse_base(base::Integer)
    radix = clamp(base, Int)::Int
    2 <= radix <= 62 || throw(ArgumentError("invalid base: base must be 2 ≤ base ≤ 62, got $base"))
    return radix
end

# Letters of either case count from 10, until the base is so large that it needs both.
function digit_value(byte::UInt8, base::Int)
    0x30 <= byte <= 0x39 && return Int(byte - 0x30)
    0x41 <= byte <= 0x5a && return Int(byte - 0x41) + 10
    0x61 <= byte <= 0x7a && return Int(byte - 0x61) + (base <= 36 ? 10 : 36)
    return typemax(Int)
end

# The index of the first character from `i` on that is not white space.
@inline skip_space(text::AbstractString, i::Int) =
    has_byte(text, i) && !(0x20 < byte_at(text, i) < 0x80) ? skip_any_space(text, i) : i

@noinline function skip_any_space(text::AbstractString, i::Int)
    while has_byte(text, i) && isspace(text[i])
        i = nextind(text, i)
    end
    return i
end

# What precedes an integer's digits: whether it is negative, its base, and where the digits start.
@inline function integer_prefix(text::AbstractString, base::Union{Nothing,Integer}, has_sign::Bool)
    i = skip_space(text, 1)
    sign = has_sign && has_byte(text, i) ? byte_at(text, i) : 0x00
    negative = sign == UInt8('-')
    (negative || sign == UInt8('+')) && (i = skip_space(text, i + 1))
    base === nothing || return (negative, checked_parse_base(base), i)
    if i < ncodeunits(text) && byte_at(text, i) == UInt8('0')
        letter = byte_at(text, i + 1)
        letter == UInt8('x') && return (negative, 16, i + 2)
        letter == UInt8('o') && return (negative, 8, i + 2)
        letter == UInt8('b') && return (negative, 2, i + 2)
    end
    return (negative, 10, i)
end

function read_number(::Type{T}, text::AbstractString,
                     base::Union{Nothing,Integer}) where {T<:BitInteger}
    negative, radix, start = integer_prefix(text, base, T <: Signed)
    total = zero(T)
    i = start
    while has_byte(text, i)
        digit = digit_value(byte_at(text, i), radix)
        digit < radix || break
        # A negative number accumulates downward, so that `typemin` can be reached.
        total, too_wide = mul_with_overflow(total, rem(radix, T))
        total, too_far = add_with_overflow(total, rem(negative ? -digit : digit, T))
        too_wide | too_far && return nothing
        i += 1
    end
    return i > start && skip_space(text, i) > ncodeunits(text) ? total : nothing
end

function parse_failure(::Type{T}, text::String, base) where {T<:BitInteger}
    all(isspace, text) && return ArgumentError("input string is empty or only contains whitespace")
    _, radix, start = integer_prefix(text, base, T <: Signed)
    i = start
    while has_byte(text, i) && digit_value(byte_at(text, i), radix) < radix
        i += 1
    end
    i > start && read_number(T, copy_slice(text, 1, i), base) === nothing &&
        return OverflowError("overflow parsing $(repr(text))")
    has_byte(text, i) || return ArgumentError("premature end of integer: $(repr(text))")
    isspace(text[i]) && return ArgumentError("extra characters after whitespace in $(repr(text))")
    return ArgumentError("invalid base $radix digit $(repr(text[i])) in $(repr(text))")
end

function read_number(::Type{Bool}, text::AbstractString, base::Union{Nothing,Integer})
    word = strip(text)
    value = word == "true" ? 1 : word == "false" ? 0 : tryparse(UInt8, word; base)
    return value == 0 || value == 1 ? value == 1 : nothing
end

parse_failure(::Type{Bool}, text::String, base) =
    ArgumentError("invalid Bool representation: $(repr(text))")

function read_number(::Type{T}, text::AbstractString, ::Nothing) where {T<:CpuFloat}
    result = Ref(0.0)
    valid = GC.@preserve text ccall(:vitrolib_parse_float, Bool,
                                    (Ptr{UInt8}, Int, Bool, Ref{Float64}),
                                    pointer(text), ncodeunits(text), T === Float32, result)
    return valid ? T(result[]) : nothing
end

"An `Int128` literal. The parser uses this for integers too large for 64 bits."
macro int128_str(text)
    return parse(Int128, replace(text, "_" => ""))
end

"A `UInt128` literal."
macro uint128_str(text)
    return parse(UInt128, replace(text, "_" => ""))
end
