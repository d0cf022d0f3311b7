# Distributed with no workers, and Libdl.
using Distributed, Libdl

println((myid(), nprocs(), nworkers(), procs(), workers()))
factor = 3
@everywhere begin
    using Printf
    scaled(x) = $factor * x
end
println(pmap(scaled, 1:3), pmap(+, default_worker_pool(), [1 2], [3 4]))
println(pmap(x -> x > 1 ? error("no") : x, 1:2; on_error = e -> 0))
total = @distributed (+) for i in 1:4
    scaled(i)
end
println(total)
seen = Int[]
@sync @distributed for i in 1:3
    push!(seen, i)
end
println(seen, fetch(@spawnat :any scaled(2)), remotecall_fetch(max, 1, 2, 5), @fetchfrom 1 myid())
try
    remotecall_fetch(error, 1, "far away")
catch e
    println(typeof(e), " ", e.pid, " ", e.captured.ex)
end
jobs = RemoteChannel(() -> Channel{Int}(2))
remote_do(channel -> (foreach(i -> put!(channel, i), 1:3); close(channel)), 1, jobs)
println(take!(jobs), collect(jobs), isopen(jobs))

dlopen("libm.so.6") do library
    println(ccall(dlsym(library, :cos), Float64, (Float64,), 0.0), " ", basename(dlpath(library)))
    println(dlsym(library, :absent; throw_error = false), " ", dlsym_e(library, "absent") == C_NULL)
end
println(dlopen("libabsent"; throw_error = false), repr(find_library(["libabsent", "libm.so.6"])))
try
    dlopen("libabsent")
catch e
    println(first(split(e.msg, '\n')))
end
