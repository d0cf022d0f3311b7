# Compiled code that is still running survives a change to the limits that shaped it.
using Test

@noinline triple(x) = (x, x, x)
@noinline ends(t) = t[1] + t[3]

function sum_after_change(n, unroll)
    total = 0
    for i in 1:n
        i == 1 && Vitro.limit!(:tuple_unroll, unroll)
        total += ends(triple(i))
    end
    return total
end

@test (@snooped sum_after_change(100, 1)).value == 10100
@test (@snooped sum_after_change(100, 32)).value == 10100
