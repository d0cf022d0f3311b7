# A call that moves to faster code in mid-loop goes on with the same variables and handlers.
function nest(rows, columns)
    total, last = 0, (0, 0)
    for j in 1:columns
        carry = Int128(j) << 70
        for i in 1:rows
            i == 7 && j == 3 && continue
            i == rows - 5 && iseven(j) && break
            total = xor(3total, i * j)
            last = (i, j)
        end
        total += carry >> 69 % Int
    end
    return total % 1_000_003, last
end

function leaves_early(n)
    for k in 1:5, j in 1:3
        for i in 1:n
            k == 2 && i + j == n && return (k, j, i)
        end
    end
end

function catches(n)
    log, count = String[], 0
    for round in 1:4
        try
            for i in 1:n
                count += 1
                i == n - round && error("round $round")
            end
        catch e
            push!(log, "$(e.msg) at $count")
        finally
            count ÷= 2
        end
    end
    return log
end

function changes_type(n)
    x, seen = 0, nothing
    for round in 1:3
        for i in 1:n
            x += 1
        end
        seen = round == 2 ? string(x) : seen
        x = round == 1 ? x / 2 : Float32(x)
    end
    return x, seen
end

function stencil!(u, v, steps)
    for _ in 1:steps
        for i in 2:length(u)-1
            v[i] += 0.25 * (u[i-1] + u[i+1])
        end
        u, v = v, u
    end
    return foldl(+, u)
end

for n in (20, 3000, 40_000)
    println(nest(n, 6), leaves_early(n), catches(n), changes_type(n))
    println(stencil!(collect(1.0:n), zeros(n), 4))
end

total = 0
for j in 1:4
    for i in 1:20_000
        global total += i * j
    end
    global total = j == 2 ? total / 4 : total
end
println(total)
