# Strides and pointers, permuted dimensions, and reinterpreted elements.
failure(f) = try f(); "no error" catch e; typeof(e) end

a = reshape(collect(1:24), 2, 3, 4)
m = reshape(collect(1.0:12), 3, 4)
p = PermutedDimsArray(a, (3, 1, 2))
for x in (a, view(a, :, 1:2:3, 2), view(a, 3:2:9), p, m', transpose([1, 2]),
          reshape(view(a, :, :, 2:3), 4, 3), reshape(view(1:2:7 |> collect, 1:2:4), 1, 2),
          reinterpret(Int32, a), reinterpret(reshape, Int16, a), codeunits("abc"))
    println(x isa StridedArray, " ", strides(x), " ", stride(x, 1), " ", Base.elsize(x), " ",
            GC.@preserve(x, unsafe_load(x === p ? pointer(x) : pointer(x, 2))))
end
println(strides(view(p, 2:4, 1, :)))
println(view(a, [1, 2], 1, 1) isa StridedArray, (1:3) isa StridedVector, m isa StridedMatrix{Float64})
println(failure(() -> strides(view(a, [1, 2], 1, 1))), failure(() -> pointer(1:3)), stride(m, 3))

struct EveryOther <: AbstractVector{Int}
    data::Vector{Int}
end
Base.size(v::EveryOther) = (length(v.data) ÷ 2,)
Base.getindex(v::EveryOther, i::Int) = v.data[2i-1]
Base.strides(::EveryOther) = (2,)
Base.elsize(::Type{EveryOther}) = 8
Base.unsafe_convert(::Type{Ptr{Int}}, v::EveryOther) = pointer(v.data)
v = EveryOther(collect(10:17))
println(unsafe_load(pointer(v, 3)), strides(view(v, 2:2:4)), unsafe_load(pointer(view(v, 2:2:4))))

p[4, 2, 3] = 0
println(size(p), p[2, 1, :], a[2, 3, 4], " ", p == permutedims(a, (3, 1, 2)), sum(p; dims = 1))
println(permutedims!(zeros(4, 3), m, (2, 1)), failure(() -> PermutedDimsArray(m, (1, 1))))
p .= p .+ 1
println(a[1:3], typeof(p), failure(() -> permutedims!(zeros(3, 4), m, (2, 1))))

words = UInt32[0x04030201, 0x08070605]
bytes = reinterpret(UInt8, words)
bytes[2] = 0xff
println(bytes, words, reinterpret(UInt64, words), reinterpret(Float32, Int32[0x3f800000]))
println(reinterpret(NTuple{2,UInt16}, words), reinterpret(UInt16, 0x01:0x04), reinterpret(UInt32, bytes) === words)
z = [1.0 + 2im, 3.0 + 4im]
parts = reinterpret(reshape, Float64, z)
parts[2, :] .*= -1
println(parts, z, reinterpret(reshape, ComplexF64, [1.0 3.0; 2.0 4.0]), reinterpret(Float64, view(z, 2:-1:1)))
println(summary(parts), "; ", summary(bytes), "; ", summary(p))
triples = reinterpret(NTuple{3,UInt8}, UInt16[1, 2, 3])
triples[2] = (7, 8, 9)
println(triples, parent(triples), String(reinterpret(UInt8, [0x6968])), reinterpret(Bool, UInt8[0, 1]))
bytes .= reverse(bytes)
println(words, sum(bytes), copy(bytes) isa Vector{UInt8})
foreach(f -> println(failure(f)), (() -> reinterpret(Int64, Int32[1, 2, 3]), () -> bytes[9],
    () -> reinterpret(Int, ["a"]), () -> reinterpret(reshape, Int64, Int32[1, 2, 3])))
