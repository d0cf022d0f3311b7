# Arrays as vectors of a space: sums, multiples, and functions that apply element by element.

# Like `broadcast`, but an array of no dimensions stays an array.
function elementwise(f::F, operands::Vararg{Any,N}) where {F,N}
    result = broadcast(f, operands...)
    return operands isa Tuple{Vararg{Union{Number,AbstractArray{<:Any,0}}}} ? fill(result) : result
end

# Transposed vectors, alone or with numbers, give a transposed vector.
keeping_rows(result, operands::Tuple) = result
keeping_rows(result, ::Tuple{Vararg{Number}}) = result
keeping_rows(result, operands::Tuple{Vararg{Union{Number,RowVector}}}) =
    row_like(operands[findfirst(x -> x isa RowVector, operands)], result)

+(a::AbstractArray) = a isa Array ? elementwise(+, a) : a
-(a::AbstractArray) = elementwise(-, a)
+(a::AbstractArray, b::AbstractArray) = (check_same_size(a, b); elementwise(+, a, b))
-(a::AbstractArray, b::AbstractArray) = (check_same_size(a, b); elementwise(-, a, b))
*(m::AbstractMatrix) = m
*(x::Number, a::AbstractArray) = tidied(elementwise(*, x, a))
*(a::AbstractArray, x::Number) = tidied(elementwise(*, a, x))
/(a::AbstractArray, x::Number) = tidied(elementwise(/, a, x))
\(x::Number, a::AbstractArray) = elementwise(\, x, a)

real(a::AbstractArray) = eltype(a) <: Real ? a : elementwise(real, a)
imag(a::AbstractArray) = elementwise(imag, a)
conj(a::AbstractArray) = eltype(a) <: Real ? a : elementwise(conj, a)
float(a::AbstractArray) = eltype(a) <: AbstractFloat ? a : with_eltype(float(eltype(a)), a)
complex(a::AbstractArray) = eltype(a) <: Complex ? a : with_eltype(complex(eltype(a)), a)

function zero(a::AbstractArray{T}) where {T}
    T <: Union{Number,Missing} || return map(zero, a)
    return fill!(similar(a, typeof(zero(T))), zero(T))
end

iszero(a::AbstractArray) = all(iszero, a)
isreal(a::AbstractArray) = all(isreal, a)

export conj!, promote_shape

"Conjugates each element of `a` in place."
conj!(a::AbstractArray) = eltype(a) <: Real ? a : (a .= conj.(a))

"The longer of two sizes, or of the axes of two arrays, which must agree but for trailing 1s."
promote_shape(a::AbstractArray, b::AbstractArray) = promote_shape(axes(a), axes(b))

function promote_shape(a::Tuple, b::Tuple)
    long, short = nfields(a) < nfields(b) ? (b, a) : (a, b)
    all(d -> d <= nfields(short) ? long[d] == short[d] : axis_length(long[d]) == 1, keys(long)) ||
        throw(DimensionMismatch("a has size $(map(axis_length, a)), " *
                                "b has size $(map(axis_length, b))"))
    return long
end
