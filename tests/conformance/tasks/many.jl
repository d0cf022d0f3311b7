# Ten thousand tasks wait at once, with data that only their stacks refer to.
function relay(count)
    first = input = Channel{Int}()
    for i in 1:count
        let from = input, to = Channel{Int}()
            @async begin
                own = fill(i, 3)
                put!(to, take!(from) + sum(own))
            end
            input = to
        end
    end
    yield()
    GC.gc()
    foreach(i -> fill(-1, 3), 1:50_000)
    put!(first, 0)
    return take!(input)
end
println(relay(10_000))
