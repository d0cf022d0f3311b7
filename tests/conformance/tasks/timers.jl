attempt(f) = try f() catch e; typeof(e) end

order = Int[]
timers = [Timer(delay) for delay in (0.03, 0.01, 0.02)]
@sync for (i, timer) in enumerate(timers)
    @async (wait(timer); push!(order, i))
end
println(sort(order), " ", isopen.(timers), " ", attempt(() -> wait(timers[1])))

start = time()
@sync for _ in 1:100
    @async sleep(0.05)
end
println(0.05 <= time() - start < 4)

ticks = Ref(0)
ticker = Timer(0; interval = 0.002) do timer
    (ticks[] += 1) == 3 && close(timer)
end
println(timedwait(() -> !isopen(ticker), 10; pollint = 0.005), " ", ticks[])
println(timedwait(() -> false, 0.01; pollint = 0.002))

distant = Timer(_ -> println("never"), 1000)
waiter = @async wait(distant)
yield()
close(distant)
println(attempt(() -> wait(waiter)), " ", waiter.exception)

# A timer goes off while tasks only yield.
flag = Ref(false)
Timer(_ -> flag[] = true, 0.005)
while !flag[]
    yield()
end
println(attempt(() -> sleep(-1)), " ", attempt(() -> Timer(-1)), " ", sleep(0))
