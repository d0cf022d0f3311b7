# Storing samples in few bits.
primitive type RGB24 24 end
RGB24(r::UInt8, g::UInt8, b::UInt8) = reinterpret(RGB24, (r, g, b))
channels(c::RGB24) = reinterpret(NTuple{3,UInt8}, c)
Base.show(io::IO, c::RGB24) = print(io, "#", bytes2hex(collect(channels(c))))

primitive type Q8 <: Real 16 end
Q8(x::AbstractFloat) = reinterpret(Q8, round(Int16, x * 256))
raw(q::Q8) = reinterpret(Int16, q)
Base.Float64(q::Q8) = raw(q) / 256
Base.:+(a::Q8, b::Q8) = reinterpret(Q8, raw(a) + raw(b))
Base.:*(a::Q8, b::Q8) = reinterpret(Q8, (widemul(raw(a), raw(b)) >> 8) % Int16)
Base.:<(a::Q8, b::Q8) = raw(a) < raw(b)
Base.zero(::Type{Q8}) = Q8(0.0)
Base.show(io::IO, q::Q8) = print(io, Float64(q), "q")

for T in (Float16, Float32, Float64)
    println(T, " eps=", eps(T), " max=", floatmax(T), " min=", floatmin(T), " digits=", precision(T),
            " maxint=", maxintfloat(T))
end

signal = [sin(0.7k) * 10.0^(k % 4 - 1) for k in 1:8]
half = Float16.(signal)
println(half)
println("worst error ", maximum(abs.(half .- signal)))
println(bitstring(half[1]), " ", exponent(half[3]), " ", significand(half[3]), " ", frexp(half[2]))

function kahan(xs)
    s = c = zero(eltype(xs))
    for x in xs
        y = x - c
        t = s + y
        c = (t - s) - y
        s = t
    end
    s
end
tenths = fill(Float16(0.1), 5000)
println(foldl(+, tenths), " ", kahan(tenths), " ", sum(Float32, tenths))
println(Float16(70000), " ", nextfloat(Float16(0)), " ", issubnormal(Float16(1e-6)), " ", repr(sqrt(Float16(2))))

bytes = reinterpret(UInt8, half)
println(length(bytes), " ", bytes2hex(bytes))
io = IOBuffer()
write(io, hton(UInt32(length(half))), half)
seekstart(io)
n = ntoh(read(io, UInt32))
println(read!(io, Vector{Float16}(undef, n)) == half)
bytes[2] ⊻= 0x80
println(half[1])
pairs16 = reinterpret(reshape, Float64, [1.0 + 2im, 3.0 + 4im])
println(size(pairs16), " ", collect(pairs16))

qs = Q8.([1.5, -0.25, 3.125])
println(qs, " ", sum(qs), " ", qs[1] * qs[3], " ", sort(qs; lt=<), " ", sizeof(qs), " ", isbitstype(Q8))
println(RGB24(0xff, 0x80, 0x00), " ", sizeof(RGB24), " ", isprimitivetype(RGB24))
