# An enum is a primitive type: it has bits and no fields.
attempt(f) = try repr(f()) catch e; string(typeof(e)) end
@enum Colour red green blue
@enum Small::Int8 low = -3 high = 5
@enum Wide::UInt128 huge = UInt128(1) << 100

println((fieldcount(Colour), fieldnames(Colour), nfields(red), propertynames(red)))
println((isprimitivetype(Colour), isstructtype(Colour), isbitstype(Colour)))
println((sizeof(Colour), sizeof(low), sizeof(Wide), Integer(low), Integer(huge) >> 100))
println(attempt(() -> red.value), " ", attempt(() -> getfield(red, 1)))
dump(Colour)
dump((red, low))
println((reinterpret(Int32, green), reinterpret(Colour, Int32(2)), bitstring(low)))
println(reinterpret(Colour, Int32(9)))
println(attempt(() -> read(IOBuffer([0x05]), Small)), attempt(() -> read(IOBuffer([0x04]), Small)))
println(ccall(:abs, Colour, (Cint,), -2), " ", ccall(:abs, Cint, (Colour,), green))

following(c::Colour) = Colour((Int(c) + 1) % 3)
println(Dict(c => following(c) for c in instances(Colour))[blue])
println(Union{Colour,Nothing}[red, nothing])
