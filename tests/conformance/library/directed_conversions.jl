# A conversion to a float that rounds in a given direction.
for T in (Float16, Float32, Float64), x in (-1 / 3, 1e300, 1e-300, 2^60 + 1, 1 // 3, 0.5f0, π)
    println([T(x, mode) for mode in (RoundUp, RoundDown, RoundToZero, RoundNearest)])
end
for x in (1.5f0, Float16(300), 0x1234)
    try Int8(x) catch e; println(sprint(showerror, e)) end
end
