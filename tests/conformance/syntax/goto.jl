# Jumps forwards, backwards, into and out of loops, and out of `try` and `catch`.
function find_pair(n)
    local found = nothing
    for i in 1:n, j in 1:n
        any(k -> k * i == j, 7:9) && i > 2 && (found = (i, j); @goto done)
    end
    println("none")
    @label done
    return found
end
println(find_pair(5), " ", find_pair(40))

function collatz(n)
    steps = 0
    @label again
    n == 1 && return steps
    n = iseven(n) ? n ÷ 2 : 3n + 1
    steps += 1
    @goto again
end
println(sum(collatz, 1:300))

# A cycle with two ways in, whose variable changes its type.
function two_entries(n, start_odd)
    x = 0
    start_odd && @goto odd
    @label even
    x += 1
    (n -= 1) <= 0 && @goto out
    @label odd
    x += n % 1000 == 0 ? 0.5 : 2
    (n -= 1) > 0 && @goto even
    @label out
    x
end
println([two_entries(n, odd) for n in (1, 7, 5000, 5001), odd in (false, true)])

function into_while(n)
    seen = Int[]
    @goto middle
    while n > 0
        push!(seen, n)
        @label middle
        n -= 3
    end
    seen
end
println(into_while(20))

# The loop's state survives a trip to code before it and after it.
function detours(items)
    total = 0
    current = 0
    @goto start
    @label before
    total += 100
    @goto back
    @label start
    for item in items
        current = item
        item % 7 == 0 && @goto before
        item % 5 == 0 && @goto after
        @label back
        total += current
    end
    return total
    @label after
    total -= 1
    @goto back
end
println(detours(1:3000), " ", detours(collect(1:30)))

function retry_until(n)
    tries = 0
    @label again
    try
        try
            (tries += 1) < n && error("not yet")
            @goto worked
        catch
            iseven(tries) ? @goto(again) : rethrow()
        end
    catch
        @goto again
    end
    return -1
    @label worked
    try
        rethrow()
    catch e
        println(typeof(e), ": nothing is being handled after ", tries)
    end
end
retry_until(200)

function skipped(skip)
    skip && @goto past
    x = 1
    @label past
    get_x = () -> x
    @isdefined(x) ? get_x() : try get_x() catch e; typeof(e) end
end
println(skipped(false), " ", skipped(true))

# There is one variable for all the trips, unless a scope is entered anew.
function captures()
    shared, fresh = [], []
    i = x = 0
    @label top
    x = (i += 1)
    push!(shared, () -> x)
    let y = x
        push!(fresh, () -> y)
    end
    i < 3 && @goto top
    [f() for f in shared], [f() for f in fresh]
end
println(captures())

function branches(x)
    if true
        x < 0 && @goto negative
        result = "plain"
    else
        @label negative
        result = "negative"
    end
    result
end
println(branches(1), " ", branches(-1))

macro count_down(n)
    quote
        local left = $(esc(n))
        @label top
        print(left, " ")
        (left -= 1) > 0 && @goto top
    end
end
function twice()
    @label top
    @count_down 2
    @count_down 3
    println()
end
twice()

begin
    count = 0
    @label more
    count += 1
    count < 3000 && @goto more
    println(count)
end

for body in ["@goto a", "@label a; @label a", "@goto a; try; @label a; catch; end",
             "@goto a; try; catch; @label a; end", "try; @goto a; finally; end; @label a",
             "g = () -> @goto a; @label a", "@goto a; try; finally; @label a; end",
             "@goto a; g(x::(@label a; Int)) = 1"]
    println(try eval(Meta.parse("function rejected(); $body; end")) catch e; typeof(e) end)
end
