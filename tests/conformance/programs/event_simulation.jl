# Process-based simulation: each customer is a task, and a virtual clock wakes them.
mutable struct Sim
    now::Float64
    agenda::Vector{Tuple{Float64,Int,Task}}
    count::Int
    main::Task
end
Sim() = Sim(0.0, [], 0, current_task())

function later!(sim, dt, task)
    entry = (sim.now + dt, sim.count += 1, task)
    insert!(sim.agenda, searchsortedfirst(sim.agenda, entry; by=e -> e[1:2]), entry)
end
hold(sim, dt) = (later!(sim, dt, current_task()); yieldto(sim.main))
function process!(f, sim, dt)
    later!(sim, dt, Task(() -> (f(); yieldto(sim.main))))
end
function run!(sim)
    while !isempty(sim.agenda)
        sim.now, _, task = popfirst!(sim.agenda)
        yieldto(task)
    end
end

sim, waiting, busy = Sim(), Task[], Ref(false)
for (i, (arrive, service)) in enumerate([(0.0, 3.0), (1.0, 1.5), (1.5, 2.0), (9.0, 1.0)])
    process!(sim, arrive) do
        task_local_storage(:name, "customer $i")
        if busy[]
            push!(waiting, current_task())
            yieldto(sim.main)
        end
        busy[] = true
        println(sim.now, " serving ", task_local_storage(:name))
        hold(sim, service)
        isempty(waiting) ? (busy[] = false) : later!(sim, 0.0, popfirst!(waiting))
    end
end
run!(sim)
println("closed at ", sim.now)

# Prime sieve as a chain of filters
function sieve(limit)
    source = Channel{Int}(c -> foreach(n -> put!(c, n), 2:limit))
    primes = Int[]
    while (next = iterate(source)) !== nothing
        p = next[1]
        push!(primes, p)
        source = let upstream = source
            Channel{Int}(c -> foreach(n -> n % p == 0 || put!(c, n), upstream))
        end
    end
    primes
end
println(sieve(60))

ready = Condition()
listeners = [@async (v = wait(ready); println("listener $i got $v"); i * v) for i in 1:3]
yield()
println(notify(ready, 10; all=false), " ", notify(ready, 20))
println(fetch.(listeners))
victim = @async try
    wait()
catch e
    "cancelled by $(typeof(e))"
end
yield()
schedule(victim, InterruptException(); error=true)
println(fetch(victim), " ", victim.state)
broken = Channel(c -> (put!(c, 1); error("source broke")))
try
    foreach(println, broken)
catch e
    println(nameof(typeof(e)))
end
