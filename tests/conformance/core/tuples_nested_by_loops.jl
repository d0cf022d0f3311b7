# Each step may nest a tuple deeper, so its possible types multiply. Inference must give up in time.
function nest(z, picks)
    for pick in picks
        pick == 1 && (z = (z, 1))
        pick == 2 && (z = (z, 2.0))
        pick == 3 && (z = (:three, z))
        pick == 4 && (z = (z, z))
        pick == 5 && (z = (z, nothing))
        pick == 6 && (z = ('6', z))
        pick == 7 && (z = (z, 0x07, z))
        pick == 8 && (z = (z,))
        pick == 9 && (z = (z, "nine"))
        pick == 10 && (z = (true, z))
    end
    return z
end
println(nest(0, [1, 3, 8, 10]))
println(nest((), [4, 6, 5, 2, 9, 7]))
