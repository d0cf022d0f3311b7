# Each level is marked @inline and calls the next twice, so inlining everything doubles per level.
depth = isempty(ARGS) ? 15 : parse(Int, ARGS[1])
level0(x) = x * 3 % 1009
for k in 1:depth
    below = Symbol("level", k - 1)
    @eval @inline $(Symbol("level", k))(x) = $below($below(x) + $k)
end
println(eval(Symbol("level", depth))(1))
