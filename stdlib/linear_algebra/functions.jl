# Functions of a square matrix. A diagonal or Hermitian one needs only the function of its
# eigenvalues. The methods for the rest are those of Higham's "Functions of Matrices".

Base.exp(a::AbstractMatrix) = matrix_function(exp, scaled_and_squared, a)
Base.sqrt(a::AbstractMatrix) =
    matrix_function(sqrt, x -> by_schur(triangular_sqrt, x), a, Val(true))
Base.log(a::AbstractMatrix) =
    matrix_function(log, x -> by_schur(triangular_log, x), a, Val(true))
Base.cis(a::AbstractMatrix) = exp(im * a)
Base.cos(a::AbstractMatrix) = matrix_function(cos, x -> real_like(x, (cis(x) + cis(-x)) / 2), a)
Base.sin(a::AbstractMatrix) = matrix_function(sin, x -> real_like(x, (cis(x) - cis(-x)) / 2im), a)
Base.tan(a::AbstractMatrix) = matrix_function(tan, x -> sin(x) / cos(x), a)
Base.cosh(a::AbstractMatrix) = matrix_function(cosh, x -> (exp(x) + exp(-x)) / 2, a)
Base.sinh(a::AbstractMatrix) = matrix_function(sinh, x -> (exp(x) - exp(-x)) / 2, a)
Base.tanh(a::AbstractMatrix) = matrix_function(tanh, x -> sinh(x) / cosh(x), a)
Base.asin(a::AbstractMatrix) = real_where_possible(a, -im * log(im * a + sqrt(complex(I - a^2))))
Base.acos(a::AbstractMatrix) = π / 2 * I - asin(a)
Base.atan(a::AbstractMatrix) = real_where_possible(a, (log(I + im * a) - log(I - im * a)) / 2im)

real_where_possible(a::AbstractMatrix, result::AbstractMatrix) =
    eltype(a) <: Real && result ≈ real(result) ? real(result) : result

Base.:^(x::Number, a::AbstractMatrix) = exp(log(x) * a)
Base.:^(::Irrational{:ℯ}, a::AbstractMatrix) = exp(a)
Base.:^(a::AbstractMatrix, z::Number) = exp(z * log(a))

function Base.:^(a::AbstractMatrix, p::Real)
    isinteger(p) && return with_eltype(promote_type(eltype(a), typeof(p)), float(a)^Integer(p))
    power = matrix_function(x -> x^p, x -> fractional_power(x, p), a, Val(true))
    return a isa Matrix && eltype(power) <: Real && ishermitian(a) ? Hermitian(power) : power
end

function fractional_power(a::Matrix, p::Real)
    whole = floor(Int, p)
    return a^whole * (p - whole == 1 // 2 ? sqrt(a) : exp(real(eltype(a))(p - whole) * log(a)))
end

real_like(a::Matrix, result::Matrix) = eltype(a) <: Real ? real(result) : result

# `f` is the function of a number, and `general` that of any `Matrix` of machine floats. If `f`
# has a cut, its value at a negative number is complex.
function matrix_function(f::F, general::G, a::AbstractMatrix,
                         ::Val{HasCut} = Val(false)) where {F,G,HasCut}
    a isa Diagonal && return map_stored(f, a)
    copied = lapack_copy(f, squared(a))
    if !ishermitian(copied)
        result = general(copied)
        is_triangle = HasCut && a isa AbstractTriangular
        return is_triangle ? triangle_type(is_upper(a), false)(result) : result
    end
    values, vectors = isdiag(copied) ? (real(diag(copied)), one(copied)) : syevr!('V', 'U', copied)
    if HasCut && any(<(0), values)
        # Rounding can take the zeros of a semidefinite matrix just below zero.
        noise = length(values) * eps(maximum(abs, values))
        minimum(values) < -noise && return vectors * (f.(complex(values)) .* vectors')
        values = max.(values, 0)
    end
    result = Hermitian(vectors * (f.(values) .* vectors'))
    a isa Hermitian && return result
    return a isa Union{Symmetric,SymTridiagonal} ? Symmetric(result.data) : Matrix(result)
end

# For each degree of Padé's approximation to `exp`, the largest norm at which it is exact enough.
const PADE_LIMITS = ((3, 0.0149), (5, 0.253), (7, 0.95), (9, 2.09), (13, 5.37))

function scaled_and_squared(a::Matrix{T}) where {T}
    extent = opnorm(a, 1)
    degree, limit = PADE_LIMITS[something(findfirst(pair -> extent <= pair[2], PADE_LIMITS), 5)]
    halvings = extent > limit ? ceil(Int, log2(extent / limit)) : 0
    scaled = a * ldexp(one(real(T)), -halvings)
    square, power = scaled * scaled, identity_matrix(T, size(a, 1))
    even, odd, coefficient = zero(a), zero(a), 1.0
    for k in 0:degree
        k > 0 && iseven(k) && (power = k == 2 ? square : power * square)
        axpy!(real(T)(coefficient), power, iseven(k) ? even : odd)
        coefficient *= (degree - k) / ((2degree - k) * (k + 1))
    end
    odd = scaled * odd
    result = ldiv!(lu!(even - odd), even + odd)
    for _ in 1:halvings
        result *= result
    end
    return result
end

# The result is real if `a` is, and has no eigenvalue on the cut.
function by_schur(triangular::F, a::Matrix{T}) where {F,T}
    f = schur(a)
    t, z = T <: Real ? triangular_schur(f) : (f.T, f.Z)
    result = z * triangular(t) * z'
    return T <: Real && !any(x -> isreal(x) && real(x) < 0, f.values) ? real(result) : result
end

# Rotates away each 2×2 block of a real Schur factorization.
function triangular_schur(f::Schur{<:Real})
    t, z = complex(f.T), complex(f.Z)
    for k in 1:size(t, 1)-1
        iszero(t[k+1, k]) && continue
        c, s = normalize([f.values[k] - t[k+1, k+1], t[k+1, k]])
        rotation, pair = [c -conj(s); s conj(c)], k:k+1
        t[pair, :] = rotation' * t[pair, :]
        t[:, pair] *= rotation
        z[:, pair] *= rotation
    end
    return (triu!(t), z)
end

# Björck and Hammarling's recurrence.
function triangular_sqrt(t::Matrix)
    root = zero(t)
    for j in 1:size(t, 2)
        root[j, j] = sqrt(t[j, j])
        for i in j-1:-1:1
            rest = t[i, j]
            for k in i+1:j-1
                rest -= root[i, k] * root[k, j]
            end
            iszero(rest) || (root[i, j] = rest / (root[i, i] + root[j, j]))
        end
    end
    return root
end

# Takes roots until the matrix is near the identity, where `2 * atanh((x - 1) / (x + 1))` has a
# short series.
function triangular_log(t::Matrix{T}) where {T}
    check_invertible(UpperTriangular(t))
    root, halvings = t, 0
    while opnorm(root - I, 1) > 1 / 4 && all(isfinite, root)
        root, halvings = triangular_sqrt(root), halvings + 1
    end
    ratio = UpperTriangular(root + I) \ (root - I)
    square = ratio * ratio
    series = foldr((k, later) -> I / real(T)(k) + square * later, 1:2:19; init = zero(t))
    result = ratio * series * ldexp(one(real(T)), halvings + 1)
    result[diagind(t)] = log.(diag(t))
    return result
end
