# A hot loop may be compiled for the types that its globals have, and must notice when they change.
total = 0
scale = 1
for i in 1:60_000
    global total, scale
    part = i % 7
    total += part * scale + (i == 40_000 ? 0.5 : 0)
    i == 50_000 && (scale = 3 // 2)
end
println(total)

# The change comes from a callee, between two reads in one expression.
step = 1
@noinline bump(i) = (i % 20_000 == 0 && (global step = step isa Int ? 0.25 : 2); 1)
sums = Any[]
for outer in 1:4
    local partial = 0
    local late
    for i in 1:30_000
        partial += step + bump(i) * step
        i == 25_000 && isodd(outer) && (late = partial)
    end
    push!(sums, (partial, @isdefined(late) ? late : nothing))
end
println(sums)

# A type that never settles, and a variable that starts as nothing.
flipping = 0
best = nothing
n = 0
while n < 50_000
    global n += 1
    global flipping = isodd(n) ? Float32(n) : n % 100 == 0 ? "text" : n
    if n > 30_000 && (best === nothing || n % 977 > best)
        global best = n % 977
    end
end
println((flipping, best, n))

# Functions and types in globals, in a function that is called again after they change.
operation = abs
Kind = Int
items = collect(-5:5)
function fold_items(rounds)
    result = zero(Kind)
    for _ in 1:rounds, item in items
        result += Kind(operation(item))
        try
            item == 5 && rounds < 0 && error(items)
        catch
        end
    end
    return result
end
println(fold_items(20_000))
operation, Kind = abs2, Float64
println(fold_items(20_000), " ", fold_items(1))
items = (1, 2.0)
println(fold_items(20_000))

# An error after the change names the right cause.
divisor = 2
try
    @eval for i in 1:100_000
        global total = i ÷ divisor
        i == 70_000 && (global divisor = "two")
    end
catch e
    println(typeof(e), " ", total)
end

# A change inside `try` and `catch` blocks leaves each of them to catch and rethrow what it should.
level = 1
function nested(log, change_at)
    for i in 1:40_000
        try
            try
                i % 10_000 == 0 && throw(:first)
            catch
                try
                    i == change_at && (global level = level isa Int ? 1.5 : 1)
                    push!(log, level * i)
                    throw(:second)
                catch second
                    push!(log, second)
                end
                rethrow()
            finally
                i % 10_000 == 0 && push!(log, level)
            end
        catch first
            push!(log, first)
        end
    end
    return log
end
try
    throw(:outside)
catch
    println(nested([], 30_000))
    println(nested([], 40_000))
    try rethrow() catch e; println(e) end
end
