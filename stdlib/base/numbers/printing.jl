# Machine numbers as text. `print` gives the plain value; `show` gives what would parse back to the
# same type, unless the enclosing container has already said the type.

"The digits of `n` in the given base, with zeros in front to make at least `pad` of them."
string(n::BitInteger; base::Integer = 10, pad::Integer = 1) =
    integer_text(at_least_64_bits(magnitude(n)), signbit(n), Int(base), Int(pad))
string(n::Int) = ccall(:vitrolib_int_text, String, (Int,), n)
function string(x::Bool; base::Union{Nothing,Integer} = nothing,
                pad::Union{Nothing,Integer} = nothing)
    base === nothing && pad === nothing && return x ? "true" : "false"
    return string(Int(x); base = something(base, 10), pad = something(pad, 1))
end

# Narrower types share the code that is compiled for UInt64.
at_least_64_bits(n::BitUnsigned) = zext_int(UInt64, n)
at_least_64_bits(n::UInt128) = n

function check_text_base(base::Int)
    2 <= abs(base) <= 62 || throw(DomainError(base, "base must satisfy 2 ≤ abs(base) ≤ 62"))
    return nothing
end

function integer_text(n::UInt64, negative::Bool, base::Int, pad::Int)
    check_text_base(base)
    base < 0 && return integer_text(UInt128(n), negative, base, pad)
    return ccall(:vitrolib_integer_text, String, (UInt64, Bool, Int, Int), n, negative, base, pad)
end
integer_text(n::UInt128, negative::Bool, base::Int, pad::Int) =
    string(negative ? -BigInt(n) : BigInt(n); base, pad)

print(io::IO, n::Union{Bool,BitInteger}) = (write(io, string(n)); nothing)
show(io::IO, n::BitSigned) = print(io, n)
show(io::IO, n::BitUnsigned) = print(io, "0x", string(n; base = 16, pad = 2 * type_size(typeof(n))))
show(io::IO, x::Bool) = announced_type(io) === Bool ? print(io, Int(x)) : print(io, x)

# The type that the container being shown has declared for its elements, absent values aside.
function announced_type(io::IO)
    T = get(io, :typeinfo, Any)
    return T isa Union ? nonnothingtype(nonmissingtype(T)) : T
end

# The fewest digits that parse back to `x`, or at most six if `compact`. An exponent follows `mark`.
float_text(x::CpuFloat, compact::Bool, mark::String) =
    ccall(:vitrolib_float_text, String, (Float64, Bool, Bool, String),
          Float64(x), x isa Float32, compact, mark)

# A finite `x` as C's `%f`, if `fixed`, or `%e` writes it.
rounded_digits(x::Float64, fixed::Bool, precision::Int) =
    ccall(:vitrolib_float_with_precision, String, (Float64, Bool, Int32), x, fixed, precision)

is_compact(io::IO) = get(io, :compact, false) === true

string(x::CpuFloat) = float_text(x, false, "e")
print(io::IO, x::CpuFloat) = (write(io, float_text(x, is_compact(io), "e")); nothing)
show(io::IO, x::Float64) = print(io, x)

function show(io::IO, x::Float32)
    text = float_text(x, is_compact(io), "f")
    type_is_clear = is_compact(io) || announced_type(io) === Float32
    print(io, text, type_is_clear ? "" : !isfinite(x) ? "32" : 'f' in text ? "" : "f0")
end
