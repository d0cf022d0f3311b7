# A primitive type may have any whole number of bytes.
using Core.Intrinsics: add_int, mul_int, sext_int, slt_int, trunc_int

primitive type Int24 24 end
Int24(n::Int) = trunc_int(Int24, n)
value(x::Int24) = sext_int(Int, x)
Base.:+(a::Int24, b::Int24) = add_int(a, b)
Base.:*(a::Int24, b::Int24) = mul_int(a, b)
Base.isless(a::Int24, b::Int24) = slt_int(a, b)

samples = Int24.([5, -3, 2^23 - 1, 70_000])
println(samples[2], " ", sizeof(Int24), " ", bitstring(samples[4]), " ", isbitstype(Int24))
println(value.(sort(samples)), " ", value(samples[3] + Int24(1)), " ", value(reduce(*, samples)))
println(Int24(-3) === samples[2], " ", Dict(samples .=> 1:4)[Int24(70_000)])
println(reinterpret(NTuple{3,UInt8}, Int24(66051)), value(reinterpret(Int24, (0x01, 0x01, 0x00))))

mutable struct Frame
    tag::UInt8
    left::Int24
    right::Union{Int24,Nothing}
end
function mix!(frame, n)
    for i in 1:n
        frame.left += Int24(i)
        frame.right = iseven(i) ? frame.left : nothing
    end
    return frame
end
println(mix!(Frame(1, Int24(0), nothing), 10_000))
maybe = Union{Int24,Nothing,Int8}[Int24(7), nothing, Int8(1)]
println(map(x -> x isa Int24 ? value(x) : x, maybe))

primitive type Digest 256 end
digest = reinterpret(Digest, (UInt128(1), UInt128(2)))
copies = fill(digest, 3)
println(copies[3], " ", copies[1] === digest, " ", reinterpret(NTuple{4,Int}, digest))
println(reinterpret(Int, copies)[9:12], " ", length(Set(copies)))
