# Less usual argument forms of text, stream and number functions.
attempt(f) = try repr(f()) catch e; string(typeof(e)) end

println((hex2bytes(b"0aFF"), sprint(bytes2hex, [0x01, 0xff]), attempt(() -> hex2bytes("é"))))
println((isvalid(Char, 0xd800), isvalid(Char, 65), SubString{String}("abc", 1, 2)))
println((sort([:b, :ab, :é, :a]), Base.isidentifier("a\0")))
initial, middle..., final = "aéxy"
println(typeof(middle))
println((Some(1) == Some(1.0), isequal(Some(NaN), Some(NaN)), hash(Some(1)) == hash(Some(1.0))))

io = IOBuffer("abc")
println((attempt(() -> read(io, Int32)), position(io)))
println(position(skip(skip(io, typemax(Int)), typemax(Int))))
close(io)
println(repr(readline(io)))
io = IOBuffer()
unsafe_write(io, pointer("abc"), UInt(2))
twin = deepcopy(io)
print(twin, 'c')
println((String(take!(io)), String(take!(twin))))
path = tempname()
open(file -> (print(file, "abc"); truncate(file, 1)), path, "w")
println(read(path, String))

println((hypot(3f0, 4), hypot(1f0, 2, 2), hypot(3, 4im), mod2pi(Inf), exp(710 + 1.5im)))
println((prevpow(3, big(10)^30), nextpow(3, big(10)^30), Base.checked_add(1)))
println(attempt(() -> powermod(big(2), -1, big(4))), attempt(() -> digits(Int8, 1000; base = 200)))
