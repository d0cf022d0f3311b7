# Functions of complex numbers whose parts libm cannot take: big numbers, and a program's own types.
# Signed zeros choose the side of a branch cut.

function sqrt(z::Complex)
    x, y = reim(float(z))
    iszero(z) && return Complex(zero(x), y)
    isinf(y) && return Complex(abs(y), y)
    larger = sqrt((abs(x) + hypot(x, y)) / 2)
    smaller = abs(y) / larger / 2
    return x < 0 ? Complex(smaller, copysign(larger, y)) : Complex(larger, copysign(smaller, y))
end

exp(z::Complex) = iszero(z.im) ? Complex(exp(z.re), float(z.im)) : exp(z.re) * cis(z.im)
log(z::Complex) = Complex(log(abs(z)), angle(z))
sin(z::Complex) = Complex(sin(z.re) * cosh(z.im), cos(z.re) * sinh(z.im))
cos(z::Complex) = Complex(cos(z.re) * cosh(z.im), -sin(z.re) * sinh(z.im))
sinh(z::Complex) = Complex(sinh(z.re) * cos(z.im), cosh(z.re) * sin(z.im))
tanh(z::Complex) = Complex(tanh(z.re), tan(z.im)) / Complex(1, tanh(z.re) * tan(z.im))

# The rest are from Kahan's "Branch cuts for complex elementary functions".
one_minus(z::Complex) = Complex(1 - z.re, -float(z.im))

function asin(z::Complex)
    below, above = sqrt(one_minus(z)), sqrt(1 + z)
    return Complex(atan(z.re, real(below * above)), asinh(imag(conj(below) * above)))
end

function acos(z::Complex)
    below, above = sqrt(one_minus(z)), sqrt(1 + z)
    return Complex(2 * atan(below.re, above.re), asinh(imag(conj(above) * below)))
end

function acosh(z::Complex)
    below, above = sqrt(z - 1), sqrt(z + 1)
    return Complex(asinh(real(conj(below) * above)), 2 * atan(below.im, above.re))
end

function atanh(z::Complex)
    x, y = reim(float(z))
    size = log1p(4 * abs(x) / ((1 - abs(x))^2 + y^2)) / 4
    return Complex(copysign(size, x), atan(2y, (1 - x) * (1 + x) - y^2) / 2)
end
