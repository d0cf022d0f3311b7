# The trigonometric and hyperbolic functions that follow from others by a reciprocal.

export asec, acsc, acot, asech, acsch, acoth, secd, cscd, cotd, asecd, acscd, acotd

"The inverse of `sec`."
asec(x::Number) = acos(inv(x))
"The inverse of `csc`."
acsc(x::Number) = asin(inv(x))
"The inverse of `cot`."
acot(x::Number) = atan(inv(x))
"The inverse of `sech`."
asech(x::Number) = acosh(inv(x))
"The inverse of `csch`."
acsch(x::Number) = asinh(inv(x))
"The inverse of `coth`."
acoth(x::Number) = atanh(inv(x))

"The secant of `x` degrees."
secd(x::Number) = inv(cosd(x))
"The cosecant of `x` degrees."
cscd(x::Number) = inv(sind(x))
"The cotangent of `x` degrees."
cotd(x::Number) = inv(tand(x))
"`asec`, in degrees."
asecd(x) = rad2deg(asec(x))
"`acsc`, in degrees."
acscd(x) = rad2deg(acsc(x))
"`acot`, in degrees."
acotd(x) = rad2deg(acot(x))
