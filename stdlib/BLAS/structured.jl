# The routines for matrices of which one triangle counts, 'U' or 'L'. A side, 'L' or 'R', says where
# that matrix stands in a product, and the letter 'U' or 'N' whether its diagonal is taken for ones.

export symm!, symm, symv!, symv, hemm!, hemm, hemv!, hemv, syrk, herk, syr!, her!
export trmm!, trmm, trmv!, trmv, trsm!, trsm, trsv!, trsv

mirrored(::Type{K}, uplo::Char, a::AbstractMatrix) where {K} = K(a, Symbol(uplo))

function triangle(uplo::Char, ta::Char, diagonal::Char, a::AbstractMatrix)
    size_as(ta, a)
    t = LinearAlgebra.triangle_type(LinearAlgebra.side_letter(uplo) == 'U', diagonal == 'U')(a)
    return ta == 'N' ? t : ta == 'T' ? transpose(t) : t'
end

is_left(side::Char) = side in ('L', 'R') ? side == 'L' :
    throw(ArgumentError("expected 'L' or 'R', got '$side'"))
on_side(side::Char, a, b) = is_left(side) ? (a, b) : (b, a)

"`symm!(side, uplo, α, A, B, β, C)` makes `C` equal `α * A * B + β * C`, for a symmetric `A`."
symm!(side::Char, uplo::Char, α::Number, a, b, β::Number, c) =
    LinearAlgebra.mul!(c, on_side(side, mirrored(LinearAlgebra.Symmetric, uplo, a), b)..., α, β)
"Like `symm!`, for a Hermitian `A`."
hemm!(side::Char, uplo::Char, α::Number, a, b, β::Number, c) =
    LinearAlgebra.mul!(c, on_side(side, mirrored(LinearAlgebra.Hermitian, uplo, a), b)..., α, β)
"Like `symm!`, for vectors, with no side."
symv!(uplo::Char, α::Number, a, x, β::Number, y) = symm!('L', uplo, α, a, x, β, y)
"Like `hemm!`, for vectors, with no side."
hemv!(uplo::Char, α::Number, a, x, β::Number, y) = hemm!('L', uplo, α, a, x, β, y)

"`symm(side, uplo, [α,] A, B)` is like `symm!`, with a new result."
symm(side::Char, uplo::Char, α::Number, a, b) = symm!(side, uplo, α, a, b, false, similar(b))
symm(side::Char, uplo::Char, a, b) = symm(side, uplo, true, a, b)
"`hemm(side, uplo, [α,] A, B)` is like `hemm!`, with a new result."
hemm(side::Char, uplo::Char, α::Number, a, b) = hemm!(side, uplo, α, a, b, false, similar(b))
hemm(side::Char, uplo::Char, a, b) = hemm(side, uplo, true, a, b)
"`symv(uplo, [α,] A, x)` is like `symv!`, with a new result."
symv(uplo::Char, operands...) = symm('L', uplo, operands...)
"`hemv(uplo, [α,] A, x)` is like `hemv!`, with a new result."
hemv(uplo::Char, operands...) = hemm('L', uplo, operands...)

blank_square(ta::Char, a::AbstractVecOrMat) = zeros(eltype(a), size_as(ta, a)[1], size_as(ta, a)[1])

"`syrk(uplo, tA, [α,] A)` is like `syrk!`, with a new result."
syrk(uplo::Char, ta::Char, α::Number, a) = syrk!(uplo, ta, α, a, false, blank_square(ta, a))
syrk(uplo::Char, ta::Char, a) = syrk(uplo, ta, true, a)
"`herk(uplo, tA, [α,] A)` is like `herk!`, with a new result."
herk(uplo::Char, ta::Char, α::Real, a) = herk!(uplo, ta, α, a, false, blank_square(ta, a))
herk(uplo::Char, ta::Char, a) = herk(uplo, ta, true, a)

"`syr!(uplo, α, x, A)` adds `α * x * transpose(x)` to one triangle of `A`."
syr!(uplo::Char, α::Number, x::AbstractVector, a) = syrk!(uplo, 'N', α, collect(x), true, a)
"`her!(uplo, α, x, A)` adds `α * x * x'` to one triangle of `A`."
her!(uplo::Char, α::Real, x::AbstractVector, a) = herk!(uplo, 'N', α, collect(x), true, a)

"`trmm(side, uplo, tA, diagonal, α, A, B)` is `α * A * B`, for a triangular `A`."
trmm(side::Char, uplo::Char, ta::Char, diagonal::Char, α::Number, a, b) =
    α * *(on_side(side, triangle(uplo, ta, diagonal, a), b)...)

"Like `trmm`, with the inverse of `A`."
function trsm(side::Char, uplo::Char, ta::Char, diagonal::Char, α::Number, a, b)
    t = triangle(uplo, ta, diagonal, a)
    return α * (is_left(side) ? t \ b : b / t)
end

"`trmv(uplo, tA, diagonal, A, x)` is like `trmm`, for a vector."
trmv(uplo::Char, ta::Char, diagonal::Char, a, x) = triangle(uplo, ta, diagonal, a) * x
"Like `trmv`, with the inverse of `A`."
trsv(uplo::Char, ta::Char, diagonal::Char, a, x) = triangle(uplo, ta, diagonal, a) \ x

"Like `trmm`, but overwrites `B`."
trmm!(arguments...) = copyto!(last(arguments), trmm(arguments...))
"Like `trsm`, but overwrites `B`."
trsm!(arguments...) = copyto!(last(arguments), trsm(arguments...))
"Like `trmv`, but overwrites `x`."
trmv!(arguments...) = copyto!(last(arguments), trmv(arguments...))
"Like `trsv`, but overwrites `x`."
trsv!(arguments...) = copyto!(last(arguments), trsv(arguments...))
