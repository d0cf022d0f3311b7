primitive type Sample24 24 end
Sample24(x::Int32) = Core.Intrinsics.trunc_int(Sample24, x)
Base.Int32(x::Sample24) = Core.Intrinsics.sext_int(Int32, x)

primitive type IPv4Address 32 end
IPv4Address(s::AbstractString) = reinterpret(IPv4Address, foldl((a, p) -> a << 8 | parse(UInt8, p), split(s, '.'); init=UInt32(0)))
bits(a::IPv4Address) = reinterpret(UInt32, a)
Base.print(io::IO, a::IPv4Address) = join(io, reinterpret(UInt8, [hton(bits(a))]), '.')
Base.show(io::IO, a::IPv4Address) = print(io, "ip\"", a, '"')
Base.isless(a::IPv4Address, b::IPv4Address) = bits(a) < bits(b)
Base.read(io::IO, ::Type{IPv4Address}) = reinterpret(IPv4Address, ntoh(read(io, UInt32)))

struct WavFormat
    codec::UInt16
    channels::UInt16
    rate::UInt32
    byterate::UInt32
    align::UInt16
    depth::UInt16
end

function write_wav(io, frames::Matrix{Int16}, rate)
    n = size(frames, 1)
    write(io, b"RIFF", UInt32(36 + sizeof(frames)), b"WAVEfmt ", UInt32(sizeof(WavFormat)))
    write(io, Ref(WavFormat(1, n, rate, 2n * rate, 2n, 16)))
    write(io, "data", htol(UInt32(sizeof(frames))), frames)
end

function read_wav(io)
    skip(io, 20)
    format = read!(io, Ref{WavFormat}())[]
    String(read(io, 4)) == "data" || error("no data chunk")
    data = reinterpret(Int16, read(io, read(io, UInt32)))
    format, reshape(data, Int(format.channels), :)
end

tone = round.(Int16, 12000 .* [sinpi(k / 4 + c / 2) for c in 0:1, k in 0:7])
path = tempname()
println(open(io -> (write_wav(io, tone, 8000); position(io)), path, "w"))
format, frames = open(read_wav, path)
println(format, " ", frames == tone)
stereo = reinterpret(reshape, NTuple{2,Int16}, collect(frames))
println(stereo[1:3], " ", Float16.(frames[1, 1:3] ./ typemax(Int16)))
println(Int32.(Sample24.(Int32[-5, 2^23, 77])))
rm(path)

header = hex2bytes("45000073000040004011b861c0a80001c0a800c7")
function checksum(bytes)
    total = sum(UInt32 ∘ bswap, reinterpret(UInt16, bytes))
    ~((total & 0xffff + total >> 16) % UInt16)
end
io = IOBuffer(header)
seek(io, 12)
from, to = read(io, IPv4Address), read(io, IPv4Address)
println("$from -> $to checksum ", checksum(header), " ", sort([to, IPv4Address("10.0.0.1"), from]))
println(Dict(from => :router)[IPv4Address("192.168.0.1")], " ", from == to)
function rsqrt(x::Float32)
    y = reinterpret(Float32, 0x5f3759df - reinterpret(UInt32, x) >> 1)
    y * (1.5f0 - 0.5f0x * y * y)
end
println(rsqrt(4f0), " ", reinterpret(Int64, 1.0 + eps()) - reinterpret(Int64, 1.0))
try reinterpret(UInt32, UInt8[1, 2, 3]) catch e; println(typeof(e)) end
