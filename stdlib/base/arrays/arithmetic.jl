# Arrays as vectors of a space: sums, multiples, and functions that apply element by element.

# Like `broadcast`, but an array of no dimensions stays an array, and a lazy row stays one.
function elementwise(f::F, operands::Vararg{Any,N}) where {F,N}
    result = broadcast(f, operands...)
    all(x -> ndims(x) == 0, operands) && return fill(result)
    arrays = filter(x -> x isa AbstractArray, operands)
    all(a -> a isa RowVector, arrays) || return result
    flip = flip_of(arrays[1])
    return flip(map(flip, vec(result)))
end

+(a::AbstractArray) = a
-(a::AbstractArray) = elementwise(-, a)
+(a::AbstractArray, b::AbstractArray) = (check_same_size(a, b); elementwise(+, a, b))
-(a::AbstractArray, b::AbstractArray) = (check_same_size(a, b); elementwise(-, a, b))
*(a::AbstractArray{<:Number}) = a
*(x::Number, a::AbstractArray) = elementwise(*, x, a)
*(a::AbstractArray, x::Number) = elementwise(*, a, x)
/(a::AbstractArray, x::Number) = elementwise(/, a, x)
\(x::Number, a::AbstractArray) = elementwise(\, x, a)
//(a::AbstractArray, x::Number) = elementwise(//, a, x)

\(::AbstractVecOrMat, ::AbstractVecOrMat) = unsupported("solving linear systems with `\\`")
/(::AbstractVecOrMat, ::AbstractVecOrMat) = unsupported("dividing by a matrix")
inv(::AbstractMatrix) = unsupported("the inverse of a matrix")

real(a::AbstractArray) = eltype(a) <: Real ? a : elementwise(real, a)
imag(a::AbstractArray) = elementwise(imag, a)
conj(a::AbstractArray) = eltype(a) <: Real ? a : elementwise(conj, a)
float(a::AbstractArray) = eltype(a) <: AbstractFloat ? a : with_eltype(float(eltype(a)), a)
complex(a::AbstractArray) = eltype(a) <: Complex ? a : with_eltype(complex(eltype(a)), a)
big(a::AbstractArray) = elementwise(big, a)

zero(a::AbstractArray{T}) where {T} = T <: Number ? fill!(similar(a), zero(T)) : map(zero, a)
iszero(a::AbstractArray) = all(iszero, a)
isreal(a::AbstractArray) = all(isreal, a)
