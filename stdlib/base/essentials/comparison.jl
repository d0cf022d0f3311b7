# Equality and order for any type. A type defines `==` and `isless`; the rest follow from those.

export ==, !=, ≠, !==, ≡, ≢, isequal

"`a == b` compares by value. Without a method for the types, it is `a === b`."
==(a, b) = a === b

"`a != b` is `!(a == b)`."
!=(a, b) = !(a == b)

"`a !== b` is `!(a === b)`."
!==(a, b) = not_int(a === b)

"""
`isequal(a, b)` is the equality of dictionary keys. It is `==`, except that it always gives a
`Bool`, `NaN` and `missing` equal themselves, and `0.0` differs from `-0.0`.
"""
isequal(a, b) = (a == b)::Bool

const ≠ = (!=)
const ≡ = (===)
const ≢ = (!==)

export <, >, <=, >=, ≤, ≥, >:, isless, cmp

"`isless(a, b)` is the total order that sorting uses: `NaN` and then `missing` come last."
function isless end

"`a < b` is the usual, perhaps partial, order. Without a method for the types, it is `isless`."
<(a, b) = isless(a, b)

"`a > b` is `b < a`."
>(a, b) = b < a

"`a <= b` is true when `a < b` or `a == b`."
<=(a, b) = (a < b) | (a == b)

"`a >= b` is `b <= a`."
>=(a, b) = b <= a

const ≤ = (<=)
const ≥ = (>=)

"`A >: B` is `B <: A`."
(>:)(A, B) = B <: A

"`cmp(a, b)` is -1, 0 or 1 as `a` comes before, with or after `b`."
cmp(a, b) = isless(a, b) ? -1 : isless(b, a) ? 1 : 0

# With one argument, a comparison is a predicate: `==(3)` is `x -> x == 3`.
==(b) = Fix2(==, b)
!=(b) = Fix2(!=, b)
<(b) = Fix2(<, b)
>(b) = Fix2(>, b)
<=(b) = Fix2(<=, b)
>=(b) = Fix2(>=, b)
isequal(b) = Fix2(isequal, b)

export min, max, minmax

"`min(a, b, ...)` is the least of its arguments."
min(a, b) = isless(b, a) ? b : a
min(x::Real) = x
min(a, b, c, more...) = fold_tuple(identity, min, min(min(a, b), c), more)

"`max(a, b, ...)` is the greatest of its arguments."
max(a, b) = isless(b, a) ? a : b
max(x::Real) = x
max(a, b, c, more...) = fold_tuple(identity, max, max(max(a, b), c), more)

"`minmax(a, b)` is `(min(a, b), max(a, b))`."
minmax(a, b) = isless(b, a) ? (b, a) : (a, b)

export isunordered

"Whether `x` is a value, such as `NaN` or `missing`, that `<` cannot place."
isunordered(x) = x isa Missing || (x isa AbstractFloat && isnan(x))
