# `@doc name` gives what has been written about a name.
using Test

"Adds `one`."
bump(x) = x + 1
"Adds `y`."
bump(x, y) = x + y
plain(x) = x

"Does nothing."
macro idle() end

module Shapes
"A circle."
struct Circle{T} end
end

@test string(@doc bump) == "Adds `one`.\n\nAdds `y`."
@test string(@doc bump(1)) == string(@doc bump)
@test string(@doc @idle) == "Does nothing."
@test string(@doc Shapes.Circle{Int}) == "A circle."
@test repr("text/plain", @doc Shapes.Circle) == "  A circle."
@test occursin("square root", string(@doc sqrt))
@test (@doc plain) === nothing
@test (@doc never_defined) === nothing
@test_throws "@doc needs a name" eval(:(@doc 1))
