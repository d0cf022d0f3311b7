# A collector may keep a few dead objects, so the counts here are not exact.
mutable struct Handle
    id::Int
end

const CLOSED = Int[]
@noinline open_handles(ids) = [WeakRef(finalizer(h -> push!(CLOSED, h.id), Handle(i))) for i in ids]

kept = finalizer(h -> println("at exit: ", h.id), Handle(0))
atexit(() -> println("hook"))
strong = WeakRef(kept)
weak = open_handles(1:1000)
GC.gc()
println(length(CLOSED) > 900, allunique(CLOSED), count(w -> w.value === nothing, weak) > 900)
println(strong.value === kept, " ", strong == kept, " ", strong, " ", WeakRef())

h = Handle(7)
finalizer(_ -> println("first"), h)
finalizer(_ -> println("second"), h)
finalize(h)
finalize(h)
println(try finalizer(identity, 1) catch e; e.msg end)

# A finalizer may bring its object back, with all that it refers to.
const REVIVED = Any[]
@noinline doom(i) = (finalizer(r -> push!(REVIVED, r), Ref((i, string(i)))); nothing)
foreach(doom, 1:1000)
GC.gc(); foreach(string, 1:50_000); GC.gc()
println(length(REVIVED) > 900, all(r -> string(r[][1]) == r[][2], REVIVED))

# None runs while a lock is held.
empty!(CLOSED)
lock(ReentrantLock()) do
    open_handles(1:100)
    GC.gc()
    println(length(CLOSED))
end
GC.gc()
println(length(CLOSED) > 50)

notes = WeakKeyDict{Handle,String}(kept => "kept")
@noinline annotate(notes) = foreach(i -> notes[Handle(i)] = "lost", 1:1000)
annotate(notes)
GC.gc()
println(length(notes) < 100, " ", notes[kept], " ", haskey(notes, h), " ", get!(notes, h, "new"))
println(sort([key.id for (key, note) in notes if note != "lost"]), pop!(notes, h), get(notes, h, 0))
key = [1, 2]
by_value = WeakKeyDict(key => 1)
println(by_value[[1, 2]], " ", by_value, " ", try by_value[[3]] catch e; typeof(e) end)
