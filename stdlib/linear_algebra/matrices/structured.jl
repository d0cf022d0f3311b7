# What the square matrices with a structure share. Each says what its `form` is, and `tabulate`
# makes a matrix of a form from a function of the two indices, which it calls for the stored
# elements alone. So arithmetic is written once, and keeps the structure where it can.

abstract type StructuredMatrix{T} <: AbstractMatrix{T} end

# One that is zero outside some `bandwidths`. It defines `stored` and `store_element!` inside them.
abstract type BandedMatrix{T} <: StructuredMatrix{T} end

# `K` is a type such as `Diagonal`, and `uplo` is 'U' or 'L' for those that have a side.
struct Form{K}
    uplo::Char
end

Form{K}() where {K} = Form{K}('U')

form(::AbstractMatrix) = Form{Matrix}()

# The form that stays when the elements change, which a unit diagonal does not.
loose_form(a::AbstractMatrix) = form(a)

tabulate(f::F, ::Form{Matrix}, n::Int) where {F} = [f(i, j) for i in 1:n, j in 1:n]

const NarrowForm = Union{Form{Bidiagonal},Form{SymTridiagonal},Form{Tridiagonal}}

# The narrowest form that holds the sum of any two matrices of these forms.
function joint_form(a::Form, b::Form)
    a === b && return a
    a isa Form{Diagonal} && !(b isa Form{Hermitian}) && return b
    b isa Form{Diagonal} && !(a isa Form{Hermitian}) && return a
    a isa NarrowForm && b isa NarrowForm && return Form{Tridiagonal}()
    return typeof(a) === typeof(b) ? a : Form{Matrix}()
end

function side_letter(side::Union{Symbol,Char})
    letter = side isa Char ? side : side === :U ? 'U' : side === :L ? 'L' : ' '
    letter in ('U', 'L') ||
        throw(ArgumentError("uplo argument must be either :U (upper) or :L (lower)"))
    return letter
end

other_side(uplo::Char) = uplo == 'U' ? 'L' : 'U'

function Base.convert(::Type{S}, a::AbstractMatrix) where {S<:StructuredMatrix}
    a isa S && return a
    T = eltype(S) === Any ? eltype(a) : eltype(S)
    converted = a isa typename(S).wrapper ? map_stored(x -> convert(T, x), a, form(a)) :
                typename(S).wrapper(Matrix{T}(a))
    converted isa S && isequal(converted, with_eltype(T, a)) ||
        throw(InexactError(:convert, S, a))
    return converted::S
end

# Elements

Base.size(a::StructuredMatrix) = (side(a), side(a))

@inline function is_in_band(a::BandedMatrix, i::Int, j::Int)
    below, above = bandwidths(a)
    return -below <= j - i <= above
end

@inline function Base.getindex(a::BandedMatrix{T}, i::Int, j::Int) where {T}
    @boundscheck checkbounds(a, i, j)
    return is_in_band(a, i, j) ? stored(a, i, j) : zero_at(a, i, j)
end

zero_at(a::BandedMatrix{T}, i::Int, j::Int) where {T} = T <: AbstractMatrix ?
    zeros(eltype(T), size(stored(a, i, i), 1), size(stored(a, j, j), 2)) :
    T === Any ? zero(stored(a, i, i)) : zero(T)

@inline function Base.setindex!(a::BandedMatrix, x, i::Int, j::Int)
    @boundscheck checkbounds(a, i, j)
    is_in_band(a, i, j) ? store_element!(a, x, i, j) : iszero(x) || throw(outside_error(a, x, i, j))
    return a
end

@noinline outside_error(a::BandedMatrix, x, i::Int, j::Int) = ArgumentError(
    "cannot set entry ($i, $j) of a matrix of type $(nameof(typeof(a))) to a nonzero value ($x)")

function Base.replace_in_print_matrix(a::BandedMatrix, i::Integer, j::Integer, text::AbstractString)
    return is_in_band(a, Int(i), Int(j)) ? text : replace_with_centered_mark(text)
end

# Arithmetic

map_stored(f::F, a::StructuredMatrix, like::Form = loose_form(a)) where {F} =
    tabulate((i, j) -> f(a[i, j]), like, side(a))

function map_stored(f::F, a::StructuredMatrix, b::StructuredMatrix) where {F}
    check_same_size(a, b)
    joint = joint_form(loose_form(a), loose_form(b))
    return tabulate((i, j) -> f(a[i, j], b[i, j]), joint, side(a))
end

# The form that is left when the number `x` takes part.
form_with(a::StructuredMatrix, x::Number) = loose_form(a)

Base.copy(a::StructuredMatrix) = map_stored(identity, a, form(a))
Base.with_eltype(::Type{T}, a::StructuredMatrix) where {T} =
    eltype(a) === T ? a : map_stored(x -> convert(T, x), a, form(a))
Base.zero(a::StructuredMatrix) = map_stored(zero, a)
Base.one(a::StructuredMatrix{T}) where {T} =
    tabulate((i, j) -> i == j ? one(T) : zero(one(T)), form(a), side(a))
Base.real(a::StructuredMatrix) = eltype(a) <: Real ? a : map_stored(real, a, form(a))
Base.conj(a::StructuredMatrix) = eltype(a) <: Real ? a : map_stored(conj, a, form(a))
Base.:-(a::StructuredMatrix) = map_stored(-, a)
Base.:+(a::StructuredMatrix, b::StructuredMatrix) = map_stored(+, a, b)
Base.:-(a::StructuredMatrix, b::StructuredMatrix) = map_stored(-, a, b)
Base.:*(x::Number, a::StructuredMatrix) = map_stored(y -> x * y, a, form_with(a, x))
Base.:*(a::StructuredMatrix, x::Number) = map_stored(y -> y * x, a, form_with(a, x))
Base.:/(a::StructuredMatrix, x::Number) = map_stored(y -> y / x, a, form_with(a, x))
Base.:\(x::Number, a::StructuredMatrix) = map_stored(y -> x \ y, a, form_with(a, x))

# A form in which any stored element may change by itself.
lopsided_form(a::BandedMatrix) = loose_form(a)

loosened_copy(a::BandedMatrix) = map_stored(identity, a, lopsided_form(a))

function Base.fill!(a::BandedMatrix, x)
    iszero(x) || all(>=(side(a) - 1), bandwidths(a)) || throw(ArgumentError(
        "a matrix of type $(nameof(typeof(a))) cannot be filled with $x, since some of its " *
        "entries must be zero"))
    return fillstored!(a, x)
end

"Sets every element that a banded matrix stores to `x`."
function fillstored!(a::BandedMatrix, x)
    for j in 1:side(a), i in stored_rows(a, j)
        store_element!(a, x, i, j)
    end
    return a
end

# Products

Base.matrix_product(a::BandedMatrix, b::AbstractArray) = banded_product(a, b)
Base.matrix_product(a::AbstractMatrix, b::BandedMatrix) =
    a isa RowVector ? flip_of(a)(flip_of(a)(b) * a.parent) : banded_product(a, b)

function Base.matrix_product(a::BandedMatrix, b::BandedMatrix)
    check_product_sizes(a, b)
    a isa Diagonal && return tabulate((i, j) -> a.diag[i] * b[i, j], lopsided_form(b), side(a))
    b isa Diagonal && return tabulate((i, j) -> a[i, j] * b.diag[j], lopsided_form(a), side(a))
    return in_shared_triangle(banded_product(a, b), a, b)
end

function banded_product(a::AbstractMatrix, b::AbstractVecOrMat)
    check_product_sizes(a, b)
    a isa Diagonal && return Array(a.diag .* b)
    b isa Diagonal && return Array(a .* permutedims(b.diag))
    T = product_type(a, b)
    T <: Number || return Array(a) * Array(b)
    return multiply!(Array{T}(undef, size(a, 1), later_extents(size(b))...), a, b, true, false)
end

function Base.matrix_power(::Type{T}, a::StructuredMatrix, n::Integer) where {T}
    a isa Diagonal && return map_stored(x -> x^n, a)
    power = power_by_squaring(Array{T}(a), n)
    return a isa MirroredMatrix ? mirrored_like(a, power) : in_shared_triangle(power, a, a)
end

# A narrow band leaves too little work for BLAS.
Base.is_narrow(a::BandedMatrix) = !(a isa AbstractTriangular)

# Dividing

function left_quotient(a::BandedMatrix, b::AbstractVecOrMat)
    check_rows(a, b)
    a isa Diagonal && b isa BandedMatrix && check_invertible(a) &&
        return tabulate((i, j) -> a.diag[i] \ b[i, j], lopsided_form(b), side(a))
    return in_shared_triangle(solve(a, b), a, b)
end

# For a matrix that is zero on one side of its diagonal.
function check_invertible(a::BandedMatrix)
    for i in 1:side(a)
        iszero(stored(a, i, i)) && throw(SingularException(i))
    end
    return true
end

# Substitution, for such a matrix. It reads only the side that `is_upper` says.
function substitute!(a::BandedMatrix, b::AbstractVecOrMat, is_upper::Bool)
    check_rows(a, b)
    check_invertible(a)
    n = side(a)
    for column in 1:size(b, 2), j in (is_upper ? (n:-1:1) : (1:1:n))
        x = b[j, column] = stored(a, j, j) \ b[j, column]
        rows = stored_rows(a, j)
        for i in (is_upper ? (first(rows):j-1) : (j+1:last(rows)))
            b[i, column] -= stored(a, i, j) * x
        end
    end
    return b
end
