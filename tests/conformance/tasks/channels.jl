attempt(f) = try f() catch e; typeof(e) end

# Several putters and takers, in Julia's order at each size.
for size in (0, 1, 3, Inf)
    log = String[]
    c = Channel{Int}(size)
    takers = [@async(foreach(x -> push!(log, "$name<$x"), c)) for name in "xy"]
    @sync for base in (10, 20, 30)
        @async for i in 1:3
            put!(c, base + i)
            push!(log, ">$(base + i)")
        end
    end
    close(c)
    foreach(wait, takers)
    println(c, " ", join(log, " "))
end

c = Channel{Float64}(2)
println((isready(c), isempty(c), put!(c, 1), isfull(c), push!(c, 2) === c, isfull(c), fetch(c)))
display(c)
println(lock(() -> isready(c), c))
close(c)
println((isopen(c), attempt(() -> put!(c, 3)), take!(c), collect(c), attempt(() -> wait(c))))
println(attempt(() -> Channel(-1)), " ", attempt(() -> fetch(Channel())), " ", eltype(c))

c = Channel()
watcher = @async (wait(c); isready(c))
@async put!(c, :hello)
println(fetch(watcher), " ", take!(c))
blocked = @async take!(c)
yield()
close(c, ArgumentError("enough"))
println(attempt(() -> wait(blocked)), " ", blocked.exception)

# A task that is cancelled no longer takes.
c = Channel{Int}()
cancelled, patient = @async(take!(c)), @async(take!(c))
yield()
schedule(cancelled, InterruptException(); error = true)
put!(c, 1)
println(fetch(patient), " ", cancelled.exception)

source = Ref{Task}()
broken = Channel{Int}(c -> (put!(c, 1); error("no more")), 1; taskref = source)
println(take!(broken), " ", attempt(() -> take!(broken)), " ", istaskfailed(source[]))

function sieve(limit)
    numbers = Channel{Int}(c -> foreach(n -> put!(c, n), 2:limit))
    primes = Int[]
    while (next = iterate(numbers)) !== nothing
        p, input = next[1], numbers
        push!(primes, p)
        numbers = Channel{Int}(c -> foreach(n -> n % p == 0 || put!(c, n), input))
    end
    return primes
end
println(sum(sieve(500)))
