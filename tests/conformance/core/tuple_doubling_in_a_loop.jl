# The type of `z` doubles on each trip, with unions at every level. Inference must still end soon.
function doubled(z, steps)
    for step in steps
        try
            step > 0 || error("doubling")
        catch
            z = (z, z)
        end
        z = (z, z)
    end
    return z
end

function doubled_pair(n)
    z = (Float32, [0.5])
    for i in 1:n
        isodd(i) && (z = (z, z))
        z isa DataType && println(z)
    end
    return z
end

for _ in 1:5
    println(doubled(1, (1, 0)), " ", doubled_pair(3))
end
