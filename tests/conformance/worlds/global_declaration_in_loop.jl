# At top level, `global x` moves on to the latest world, however hot the loop around it is.

# It may take over a name from Base, for the loop and for what the loop calls.
for i in 1:30_000
    i == 29_999 && (global count = 2)
    i > 29_997 && println(count)
end
current_prod() = prod
for i in 1:3
    i == 2 && (global prod = 2)
    println(current_prod())
end

# It shows the methods that `eval` has defined.
for i in 1:2
    eval(:(latest() = $i))
    global seen = latest()
    println(seen)
end
total = 0
for i in 1:30_000
    i == 29_000 && Core.eval(Main, :(latest() = 1000))
    global total += latest()
end
println(total)

# A new name may first be declared long after the loop was compiled.
late_or_zero() = isdefined(Main, :late) ? late : 0
for i in 1:30_000
    i == 29_990 && (global late = 5)
    global total += late_or_zero()
end
println(total)

# The same holds when `eval` is out of sight, inside `try`, and for a definition after the loop.
redefine(n) = eval(:(latest() = $n))
begin
    total = 0
    for i in 1:30_000
        try
            i % 14_000 == 0 && redefine(i)
            global total += latest()
        finally
            global total += 1
        end
    end
    afterwards() = total
    println(afterwards())
end

current_sum() = sum
begin
    println(current_sum())
    sum = 2
    println(current_sum())
end
