# @inferred returns the value when inference is exact, and throws otherwise.
using Test
stable(x; scale = 2) = scale * x
unstable(x) = x > 0 ? x : 0.0
maybe(x) = x > 0 ? x : nothing
println(@inferred(stable(2)), " ", @inferred(stable(2; scale = 1.5)), " ", @inferred([1, 2][1]), " ", @inferred(Nothing, maybe(1)))
println(try @inferred unstable(1) catch e; e.msg end)
