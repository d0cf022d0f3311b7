# Memory, a vector of fixed length, and references into it.
m = Memory{Int}(undef, 4)
m .= 1:4
display(m)
println(m[2:3], sum(m), sizeof(m), m == 1:4, sort!(copy(m); rev = true))
println(typeof.((similar(m), copy(m), similar(m, 2, 2), m .+ 1)))
ref = memoryref(m, 2)
ref[] = 20
println(m, memoryref(ref, 2)[], GC.@preserve m unsafe_load(pointer(m, 2)))
shared = Base.wrap(Array, ref, (1, 2))
shared[2] = 30
println(shared, m, isassigned(Memory{String}(undef, 1), 1), Memory{Float32}([1, 2]), length(Memory{Any}()))
for mistake in (() -> m[5], () -> push!(m, 1), () -> memoryref(m, 5), () -> Base.wrap(Array, ref, (4,)))
    try
        mistake()
    catch e
        println(typeof(e))
    end
end
bytes = Memory{UInt8}(codeunits("text and more"))
println(ccall(:jl_genericmemory_to_string, Ref{String}, (Any, Int), bytes, 4))

using Mmap
mktemp() do path, io
    write(io, Int16[1, 2, 3, 4, 5])
    close(io)
    println(mmap(path), mmap(path, Vector{Int16}), mmap(path, Matrix{Int16}, (2, 2), 2))
    open(io -> println(Mmap.mmap(skip(io, 4), Vector{Int16}, 2), position(io)), path)
end
