# Arrays of different element types may be the same memory, which may be an object's fields too.
# Julia leaves that undefined once it optimizes, so the output is from its `--compile=min`.
function overwrite(a, b)
    a[1] = 1
    b[1] = 0
    return a[1]
end

function set_bits(floats, words)
    total = 0.0
    for i in 1:100
        words[1] = reinterpret(UInt64, Float64(i))
        total += floats[1]
    end
    return total
end

mutable struct Level
    value::Int
end
function raise(level, cells)
    total = 0
    for i in 1:100
        cells[1] = i
        total += level.value
    end
    return total
end

function byte_of(x, i)
    r = Ref(x)
    return GC.@preserve r unsafe_wrap(Array, Ptr{UInt8}(pointer_from_objref(r)), 8)[i]
end

wrap(T, address) = unsafe_wrap(Array, Ptr{T}(address), 1)
a = [0.0]
GC.@preserve a begin
    println(unique(overwrite(a, wrap(Int, pointer(a))) for _ in 1:20))
    println(unique(set_bits(a, wrap(UInt64, pointer(a))) for _ in 1:20))
end
level = Level(0)
println(unique(raise(level, [0]) for _ in 1:20))
println(GC.@preserve level unique(raise(level, wrap(Int, pointer_from_objref(level))) for _ in 1:20))
println([byte_of(0x0807060504030201, i) for i in 1:8])
