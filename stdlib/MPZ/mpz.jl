# The module Base.GMP.MPZ: GMP's own functions, for packages that compute in place.
#
# `f!(z, operands...)` stores its result in `z`, which is also the first operand if one is left out.
# `f(operands...)` gives a new number. A suffix `_ui` or `_si` means a machine integer.

const mpz_t = Ref{BigInt}
const Operand = Ptr{BigInt}
const bitcnt_t = UInt64

# GMP aborts the process if it divides by zero or runs out of memory, so those are checked first.
@inline function into!(::Val{F}, z::BigInt, x::X) where {F,X}
    ccall((F, :libgmp), Nothing, (mpz_t, passed_as(X)), z, x)
    return z
end
@inline function into!(::Val{F}, z::BigInt, x::X, y::Y) where {F,X,Y}
    ccall((F, :libgmp), Nothing, (mpz_t, passed_as(X), passed_as(Y)), z, x, y)
    return z
end

passed_as(::Type{T}) where {T} = T === BigInt ? Operand : T

set!(z::BigInt, x::BigInt) = into!(Val(:__gmpz_set), z, x)
set_si!(z::BigInt, n::Integer) = into!(Val(:__gmpz_set_si), z, Int(n))
set_ui!(z::BigInt, n::Integer) = into!(Val(:__gmpz_set_ui), z, UInt(n))
set_d!(z::BigInt, x::Real) = set!(z, trunc(BigInt, x))
neg!(z::BigInt, x::BigInt = z) = into!(Val(:__gmpz_neg), z, x)
com!(z::BigInt, x::BigInt = z) = into!(Val(:__gmpz_com), z, x)
sqrt!(z::BigInt, x::BigInt = z) = set!(z, isqrt(x))
fac_ui!(z::BigInt, n::Integer) = set!(z, factorial(big(n)))

add!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_add), z, x, y)
sub!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_sub), z, x, y)
and!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_and), z, x, y)
ior!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_ior), z, x, y)
xor!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_xor), z, x, y)
gcd!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_gcd), z, x, y)
lcm!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_lcm), z, x, y)
tdiv_q!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_tdiv_q), z, x, nonzero(y))
tdiv_r!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_tdiv_r), z, x, nonzero(y))
fdiv_q!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_fdiv_q), z, x, nonzero(y))
fdiv_r!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_fdiv_r), z, x, nonzero(y))
cdiv_q!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_cdiv_q), z, x, nonzero(y))
cdiv_r!(z::BigInt, x::BigInt, y::BigInt) = into!(Val(:__gmpz_cdiv_r), z, x, nonzero(y))
add_ui!(z::BigInt, x::BigInt, n::Integer) = into!(Val(:__gmpz_add_ui), z, x, UInt(n))
sub_ui!(z::BigInt, x::BigInt, n::Integer) = into!(Val(:__gmpz_sub_ui), z, x, UInt(n))
ui_sub!(z::BigInt, n::Integer, x::BigInt) = into!(Val(:__gmpz_ui_sub), z, UInt(n), x)
mul_ui!(z::BigInt, x::BigInt, n::Integer) = into!(Val(:__gmpz_mul_ui), z, x, UInt(n))
mul_si!(z::BigInt, x::BigInt, n::Integer) = into!(Val(:__gmpz_mul_si), z, x, Int(n))
fdiv_q_2exp!(z::BigInt, x::BigInt, n::Integer) = into!(Val(:__gmpz_fdiv_q_2exp), z, x, UInt(n))
pow_ui!(z::BigInt, x::BigInt, n::Integer) = set!(z, x^UInt(n))
bin_ui!(z::BigInt, x::BigInt, n::Integer) = set!(z, binomial(x, big(n)))
powm!(z::BigInt, x::BigInt, n::BigInt, m::BigInt) = set!(z, powermod(x, n, abs(m)))

function mul!(z::BigInt, x::BigInt, y::BigInt)
    check_big_room(64 * (limb_count(x) + limb_count(y)))
    return into!(Val(:__gmpz_mul), z, x, y)
end

function mul_2exp!(z::BigInt, x::BigInt, n::Integer)
    check_big_room(Int(n))
    return into!(Val(:__gmpz_mul_2exp), z, x, UInt(n))
end

function tdiv_qr!(q::BigInt, r::BigInt, x::BigInt, y::BigInt)
    ccall((:__gmpz_tdiv_qr, :libgmp), Nothing, (mpz_t, mpz_t, Operand, Operand),
          q, r, x, nonzero(y))
    return (q, r)
end

function gcdext!(g::BigInt, u::BigInt, v::BigInt, x::BigInt, y::BigInt)
    ccall((:__gmpz_gcdext, :libgmp), Nothing, (mpz_t, mpz_t, mpz_t, Operand, Operand),
          g, u, v, x, y)
    return (g, u, v)
end

setbit!(z::BigInt, bit::Integer) =
    (check_big_room(Int(bit)); into!(Val(:__gmpz_setbit), z, UInt(bit)))
realloc2!(z::BigInt, bits::Integer) =
    (check_big_room(Int(bits)); into!(Val(:__gmpz_realloc2), z, UInt(bits)))

add!(z::BigInt, y::BigInt) = add!(z, z, y)
sub!(z::BigInt, y::BigInt) = sub!(z, z, y)
mul!(z::BigInt, y::BigInt) = mul!(z, z, y)
and!(z::BigInt, y::BigInt) = and!(z, z, y)
ior!(z::BigInt, y::BigInt) = ior!(z, z, y)
xor!(z::BigInt, y::BigInt) = xor!(z, z, y)
gcd!(z::BigInt, y::BigInt) = gcd!(z, z, y)
lcm!(z::BigInt, y::BigInt) = lcm!(z, z, y)
tdiv_q!(z::BigInt, y::BigInt) = tdiv_q!(z, z, y)
tdiv_r!(z::BigInt, y::BigInt) = tdiv_r!(z, z, y)
fdiv_q!(z::BigInt, y::BigInt) = fdiv_q!(z, z, y)
fdiv_r!(z::BigInt, y::BigInt) = fdiv_r!(z, z, y)
cdiv_q!(z::BigInt, y::BigInt) = cdiv_q!(z, z, y)
cdiv_r!(z::BigInt, y::BigInt) = cdiv_r!(z, z, y)
add_ui!(z::BigInt, n::Integer) = add_ui!(z, z, n)
sub_ui!(z::BigInt, n::Integer) = sub_ui!(z, z, n)
mul_ui!(z::BigInt, n::Integer) = mul_ui!(z, z, n)
mul_si!(z::BigInt, n::Integer) = mul_si!(z, z, n)
mul_2exp!(z::BigInt, n::Integer) = mul_2exp!(z, z, n)
fdiv_q_2exp!(z::BigInt, n::Integer) = fdiv_q_2exp!(z, z, n)
pow_ui!(z::BigInt, n::Integer) = pow_ui!(z, z, n)
bin_ui!(z::BigInt, n::Integer) = bin_ui!(z, z, n)
powm!(z::BigInt, n::BigInt, m::BigInt) = powm!(z, z, n, m)

set(x::BigInt) = deepcopy(x)
set_si(n::Integer) = BigInt(Int(n))
set_ui(n::Integer) = BigInt(UInt(n))
neg(x::BigInt) = -x
add(x::BigInt, y::BigInt) = x + y
sub(x::BigInt, y::BigInt) = x - y
mul(x::BigInt, y::BigInt) = x * y
add_ui(x::BigInt, n::Integer) = x + UInt(n)
sub_ui(x::BigInt, n::Integer) = x - UInt(n)
mul_ui(x::BigInt, n::Integer) = x * UInt(n)
mul_si(x::BigInt, n::Integer) = x * Int(n)
tdiv_qr(x::BigInt, y::BigInt) = divrem(x, y)

cmp(x::BigInt, y::BigInt) = order(x, y)
cmp_si(x::BigInt, n::Integer) = order(x, Int(n))
cmp_ui(x::BigInt, n::Integer) = order(x, UInt(n))
tstbit(x::BigInt, bit::Integer) =
    ccall((:__gmpz_tstbit, :libgmp), Int32, (Operand, UInt), x, bit) != 0
scan0(x::BigInt, bit::Integer) = ccall((:__gmpz_scan0, :libgmp), Int, (Operand, UInt), x, bit)
scan1(x::BigInt, bit::Integer) = ccall((:__gmpz_scan1, :libgmp), Int, (Operand, UInt), x, bit)
popcount(x::BigInt) = ccall((:__gmpz_popcount, :libgmp), Int, (Operand,), x)
sizeinbase(x::BigInt, base::Integer) =
    ccall((:__gmpz_sizeinbase, :libgmp), Int, (Operand, Int32), x, checked_parse_base(base))
