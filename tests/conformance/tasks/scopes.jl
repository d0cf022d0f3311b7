using Base.ScopedValues

const LEVEL = ScopedValue(0)
const USER = ScopedValue{String}()

function observe(level)
    @with LEVEL => level begin
        child = @async (yield(); LEVEL[])
        yield()
        (LEVEL[], fetch(child))
    end
end
println(fetch.([@async(observe(i)) for i in 1:3]), " ", LEVEL[], " ", LEVEL)
println(with(() -> (USER[], LEVEL[]), USER => "root", LEVEL => 2.0), " ", isassigned(USER), " ",
        ScopedValues.get(USER), " ", try USER[] catch e; typeof(e) end)

calls = Ref(0)
shared = OncePerProcess{Int}(() -> (yield(); calls[] += 1))
own = OncePerTask(() -> Int[])
println(fetch.([@async(shared()) for _ in 1:3]), OncePerThread(() -> 5)())
println(push!(own(), 1) === own(), fetch(@async own()))

# Tasks that yield while they hold a lock.
order, l = Int[], ReentrantLock()
@sync for id in 1:3
    @async for _ in 1:2
        lock(yield, l)
        push!(order, id)
    end
end
@lock stdout println(order)
