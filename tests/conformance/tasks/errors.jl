# Each task has its own handlers, caught exceptions, stack and world.
function catching(name)
    try
        try
            yield()
            error(name)
        catch
            yield()
            rethrow()
        finally
            yield()
        end
    catch e
        yield()
        return e.msg, length(current_exceptions())
    end
end
println(fetch.([@async catching(name) for name in ("a", "b", "c")]))

failing() = throw(DomainError(-1))
t = @async failing()
try
    fetch(@async wait(t))
catch e
    text = sprint(showerror, e)
    println(e.task.exception.task === t, count("nested task error", text), contains(text, "failing"))
end
println((current_exceptions(t)[1].exception, t.state, t.result, wait(t; throw = false)))

try
    @sync begin
        @async error("first")
        @async 1
        @async error("second")
    end
catch e
    println(typeof(e), [failure.task.exception.msg for failure in e])
end
println(try asyncmap(x -> error(x), ["only"]) catch e; (typeof(e), e.ex) end)
println(try wait(current_task()) catch e; typeof(e) end)

depth(n) = n == 0 ? (yield(); 0) : depth(n - 1) + 1
println(fetch(@async depth(2000)))

# A task goes on in its own world, while the code of that world is replaced and collected.
version() = 1
function versions(c)
    total = 0
    for _ in c, _ in 1:2000
        total += version()
    end
    return total
end
c = Channel{Int}()
old = @async versions(c)
for i in 2:6
    put!(c, i)
    @eval version() = $i
    GC.gc()
end
close(c)
println(fetch(old), " ", fetch(@async version()))

@async (println("leaving"); exit())
try
    sleep(100)
finally
    println("not reached")
end
