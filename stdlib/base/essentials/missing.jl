# `missing` stands for a value that exists but is unknown, so whatever depends on it is unknown
# too. Logic has three values: `true | missing` is known, and `true & missing` is not.

export Missing, missing, MissingException, ismissing, coalesce, nonmissingtype

"The type of `missing`."
struct Missing end

"An unknown value. Arithmetic and comparisons on it give `missing`."
const missing = Missing()

"Thrown when `missing` turns up where a known value is required."
struct MissingException <: Exception
    msg::AbstractString
end

"`ismissing(x)` is `x === missing`."
ismissing(x) = x === missing

"`nonmissingtype(T)` is the type `T` without `Missing`."
nonmissingtype(::Type{T}) where {T} = union_without(T, Missing)

"`coalesce(a, b, ...)` is the first argument that is not `missing`, if there is one."
coalesce() = missing
coalesce(x, others...) = x === missing ? coalesce(others...) : x

show(io::IO, ::Missing) = print(io, "missing")

==(::Missing, ::Missing) = missing
==(::Missing, _) = missing
==(_, ::Missing) = missing
<(::Missing, ::Missing) = missing
<(::Missing, _) = missing
<(_, ::Missing) = missing
isequal(::Missing, ::Missing) = true
isequal(::Missing, _) = false
isequal(_, ::Missing) = false
isless(::Missing, ::Missing) = false
isless(::Missing, _) = false
isless(_, ::Missing) = true
min(::Missing, ::Missing) = missing
min(::Missing, _) = missing
min(_, ::Missing) = missing
max(::Missing, ::Missing) = missing
max(::Missing, _) = missing
max(_, ::Missing) = missing
isapprox(::Missing, ::Union{Number,Missing}; keywords...) = missing
isapprox(::Number, ::Missing; keywords...) = missing

!(::Missing) = missing
~(::Missing) = missing
(&)(::Missing, b::Union{Integer,Missing}) = b === false ? false : missing
(&)(a::Integer, ::Missing) = a === false ? false : missing
|(::Missing, b::Union{Integer,Missing}) = b === true ? true : missing
|(a::Integer, ::Missing) = a === true ? true : missing
xor(::Missing, ::Union{Integer,Missing}) = missing
xor(::Integer, ::Missing) = missing

+(::Missing) = missing
+(::Missing, ::Union{Number,Missing}) = missing
+(::Number, ::Missing) = missing
-(::Missing) = missing
-(::Missing, ::Union{Number,Missing}) = missing
-(::Number, ::Missing) = missing
*(::Missing) = missing
*(::Missing, ::Union{Number,AbstractString,AbstractChar,Missing}) = missing
*(::Union{Number,AbstractString,AbstractChar}, ::Missing) = missing
/(::Missing, ::Union{Number,Missing}) = missing
/(::Number, ::Missing) = missing
\(::Missing, ::Union{Number,Missing}) = missing
\(::Number, ::Missing) = missing
^(::Missing, ::Union{Number,Missing}) = missing
^(::Missing, ::Integer) = missing
^(::Number, ::Missing) = missing
div(::Missing, ::Union{Number,Missing}) = missing
div(::Number, ::Missing) = missing
rem(::Missing, ::Union{Number,Missing}) = missing
rem(::Number, ::Missing) = missing
mod(::Missing, ::Union{Number,Missing}) = missing
mod(::Number, ::Missing) = missing
fld(::Missing, ::Union{Number,Missing}) = missing
fld(::Number, ::Missing) = missing
cld(::Missing, ::Union{Number,Missing}) = missing
cld(::Number, ::Missing) = missing
hypot(::Missing, ::Union{Number,Missing}) = missing
hypot(::Number, ::Missing) = missing
atan(::Missing, ::Union{Number,Missing}) = missing
atan(::Number, ::Missing) = missing
log(::Missing, ::Union{Number,Missing}) = missing
log(::Number, ::Missing) = missing
clamp(::Missing, low, high) = missing

abs(::Missing) = missing
abs2(::Missing) = missing
sign(::Missing) = missing
inv(::Missing) = missing
sqrt(::Missing) = missing
cbrt(::Missing) = missing
exp(::Missing) = missing
exp2(::Missing) = missing
exp10(::Missing) = missing
expm1(::Missing) = missing
log(::Missing) = missing
log2(::Missing) = missing
log10(::Missing) = missing
log1p(::Missing) = missing
sin(::Missing) = missing
cos(::Missing) = missing
tan(::Missing) = missing
asin(::Missing) = missing
acos(::Missing) = missing
atan(::Missing) = missing
sinh(::Missing) = missing
cosh(::Missing) = missing
tanh(::Missing) = missing
asinh(::Missing) = missing
acosh(::Missing) = missing
atanh(::Missing) = missing
sinpi(::Missing) = missing
cospi(::Missing) = missing
tanpi(::Missing) = missing
exponent(::Missing) = missing
float(::Missing) = missing
real(::Missing) = missing
imag(::Missing) = missing
conj(::Missing) = missing
complex(::Missing) = missing
zero(::Missing) = missing
one(::Missing) = missing
oneunit(::Missing) = missing
iszero(::Missing) = missing
isone(::Missing) = missing
iseven(::Missing) = missing
isodd(::Missing) = missing
ispow2(::Missing) = missing
isinteger(::Missing) = missing
isreal(::Missing) = missing
isnan(::Missing) = missing
isinf(::Missing) = missing
isfinite(::Missing) = missing
signbit(::Missing) = missing
adjoint(::Missing) = missing
transpose(::Missing) = missing

round(::Missing, mode::RoundingMode = RoundNearest; keywords...) = missing
floor(::Missing; keywords...) = missing
ceil(::Missing; keywords...) = missing
trunc(::Missing; keywords...) = missing
round(::Type{T}, ::Missing) where {T} = missing_as(T)
floor(::Type{T}, ::Missing) where {T} = missing_as(T)
ceil(::Type{T}, ::Missing) where {T} = missing_as(T)
trunc(::Type{T}, ::Missing) where {T} = missing_as(T)

function missing_as(::Type{T}) where {T}
    Missing <: T && return missing
    throw(MissingException("cannot convert a missing value to type $T: use Union{$T, Missing}"))
end

zero(::Type{T}) where {T>:Missing} = T === Missing ? missing : zero(known_part(zero, T))
one(::Type{T}) where {T>:Missing} = T === Missing ? missing : one(known_part(one, T))
oneunit(::Type{T}) where {T>:Missing} = T === Missing ? missing : oneunit(known_part(oneunit, T))
real(::Type{T}) where {T>:Missing} = T === Missing ? T : real(known_part(real, T))
complex(::Type{T}) where {T>:Missing} =
    T === Missing ? T : Union{Missing,complex(known_part(complex, T))}
float(::Type{T}) where {T>:Missing} =
    T === Missing ? T : Union{Missing,float(known_part(float, T))}

known_part(f, ::Type{T}) where {T} = T === Any ? throw(MethodError(f, (Any,))) : nonmissingtype(T)
