# The order in which tasks run. They note it in a log, since in Julia printing may yield.
const LOG = Any[]
note(x...) = push!(LOG, join(x))
report(title) = (println(title, ": ", join(LOG, " ")); empty!(LOG))
attempt(f) = try f() catch e; e isa ErrorException ? e.msg : typeof(e) end

@sync for name in "abc"
    @async for i in 1:2
        note(name, i)
        yield()
    end
end
report("turns")

t = @task (note("in"); note(wait()); note(attempt(wait)); 42)
note(istaskstarted(t))
yield(t)
note(istaskstarted(t), istaskdone(t))
schedule(t, "value"); yield()
schedule(t, ErrorException("thrown"); error = true)
note(fetch(t), t.state, attempt(() -> schedule(t)), fetch(7))
report("by hand")

main = current_task()
counter = Task(() -> foreach(i -> yieldto(main, i^2), 1:3))
note(yieldto(counter), yieldto(counter), yieldto(counter))
report("yieldto")

let x = 1
    t = @async (x, $x)
    x = 2
    println(fetch(t))
end

c = Condition()
waiters = [@async note(i, attempt(() -> wait(c))) for i in 1:4]
yield()
note(notify(c, "one"; all = false), notify(c, ErrorException("bad"); all = false, error = true))
note(notify(c, "rest"), notify(c))
foreach(wait, waiters)
report("condition")

l = ReentrantLock()
@sync for i in 1:3
    @async @lock l lock(l) do
        note("<", i); sleep(0.001); note(i, ">")
    end
end
lock(l)
note(fetch(@async (trylock(l), attempt(() -> unlock(l)))), islocked(l))
unlock(l)
note(attempt(() -> unlock(l)))
println(sort(LOG[1:2:5]), all(i -> LOG[i][2] == LOG[i+1][1], 1:2:5), LOG[7:end]); empty!(LOG)

guarded = Threads.Condition()
items = Int[]
consumer = @async @lock guarded begin
    while isempty(items); wait(guarded); end
    items[1]
end
yield()
lock(() -> (push!(items, 5); notify(guarded)), guarded)
println(fetch(consumer), " ", attempt(() -> wait(guarded)))

permits, inside, most = Base.Semaphore(2), Ref(0), Ref(0)
@sync for i in 1:6
    @async Base.acquire(permits) do
        most[] = max(most[], inside[] += 1); yield(); inside[] -= 1
    end
end
println(most[], " ", attempt(() -> Base.release(permits)))

for autoreset in (false, true)
    event = Base.Event(autoreset)
    tasks = [@async wait(event) for _ in 1:3]
    yield(); notify(event); yield()
    println(istaskdone.(tasks))
end

task_local_storage(:depth, 1)
println(fetch(@async get(task_local_storage(), :depth, 0)), " ",
        task_local_storage(() -> task_local_storage(:depth), :depth, 2), " ",
        task_local_storage(:depth))

gate = Condition()
slow, quick = @async(wait(gate)), @async(1)
println(map(length, waitany([slow, quick])))
notify(gate)
println(map(length, waitall([slow, quick])))
println(asyncmap(x -> (yield(); x^2), 1:5; ntasks = 2), asyncmap(+, [1 2], [3 4]),
        asyncmap(batch -> map(args -> -args[1], batch), 1:5; batch_size = 2))
@async println("a task that is ready at the end still runs")
println((@async 1).sticky, " ", (Threads.@spawn 1).sticky)
