# Powers. An integer exponent means repeated squaring, and a literal one, as in `x^2`, arrives
# through `literal_pow` as a type, so that small ones become plain products.

export ^, evalpoly

"`x` raised to the power `y`. For a string, `y` copies of it."
^(x::Number, y::Number) = ^(promote_for(^, x, y)...)
^(x::Number, n::Integer) = power_by_squaring(x, n)

literal_pow(f, x, ::Val{N}) where {N} = f(x, N)
literal_pow(::typeof(^), x, ::Val{N}) where {N} = N < 0 ? inv(x)^-N : x^N
function literal_pow(::typeof(^), x::HardwareReal, ::Val{N}) where {N}
    N === 2 && return x * x
    N === 3 && return x * x * x
    N === -1 && return inv(x)
    return N < 0 ? float(x)^N : x^N
end

"`x` multiplied by itself `n` times, in about `2 * log2(n)` products."
function power_by_squaring(x, n::Integer)
    n == 1 && return copy(x)
    n == 0 && return one(x)
    if n < 0
        isone(x) || isone(-x) || throw(negative_power_error(n))
        return iseven(n) ? one(x) : copy(x)
    end
    while iseven(n)
        x *= x
        n >>= 1
    end
    result = x
    while n > 1
        x *= x
        n >>= 1
        isodd(n) && (result *= x)
    end
    return result
end

negative_power_error(n::Integer) =
    DomainError(n, "Cannot raise an integer x to a negative power $n. Convert x to a float first.")

power_by_squaring(x::Bool, n::Integer) = x || n == 0 || (n < 0 && throw(negative_power_error(n)))

function ^(x::Float64, y::Float64)
    whole = trunc_float(y) == y
    whole && abs(y) <= SQUARING_LIMIT && return x^fptosi(Int, y)
    result = libm_pow(x, y)
    x < 0.0 && !whole && !isnan(y) && throw(DomainError(x,
        "Exponentiation yielding a complex result requires a complex argument. Try Complex(x)^y."))
    return result
end
^(x::Float32, y::Float32) = Float32(Float64(x)^Float64(y))

# Up to this exponent, squaring is faster than libm's `pow` and as accurate.
const SQUARING_LIMIT = 4096

function ^(x::T, n::Integer) where {T<:CpuFloat}
    n == 0 && return one(T)
    n == 1 && return x
    n == -1 && return inv(x)
    n == 3 && return x * x * x
    n == -2 && return inv(x) * inv(x)
    -SQUARING_LIMIT <= n <= SQUARING_LIMIT && return T(compensated_power(Float64(x), rem(n, Int)))
    size = T(libm_pow(abs(Float64(x)), Float64(n)))
    return isodd(n) ? copysign(size, x) : size
end

# Repeated squaring that carries each product's rounding error, which `fma` recovers exactly.
function compensated_power(x::Float64, n::Int)
    square = n < 0 ? 1.0 / x : x
    square_error = n < 0 && isfinite(x) ? -fma_float(x, square, -1.0) * square : 0.0
    result = 1.0
    result_error = 0.0
    n = abs(n)
    while n > 1
        if isodd(n)
            product = result * square
            result_error = fma_float(result, square, -product) +
                           fma_float(result, square_error, square * result_error)
            result = product
        end
        product = square * square
        square_error = fma_float(square, square, -product) + 2.0 * square * square_error
        square = product
        n >>= 1
    end
    correction = fma_float(result, square_error, square * result_error)
    result *= square
    return isfinite(correction) ? result + correction : result
end

"The polynomial `coefficients[1] + coefficients[2] * x + ...`, by Horner's rule."
function evalpoly(x, coefficients::Union{Tuple,AbstractVector})
    require_one_based_indexing(coefficients)
    total = coefficients[end]
    for i in length(coefficients)-1:-1:1
        total = muladd(x, total, coefficients[i])
    end
    return total
end
function evalpoly(x, coefficients::Tuple{Any,Any,Vararg{Any}})
    highest, others... = reverse(coefficients)
    return fold_tuple(identity, (total, c) -> muladd(x, total, c), highest, others)
end
