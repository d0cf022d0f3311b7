@static if VERSION >= v"1.6"
    struct Modern end
elseif error("not asked")
    @no_such_macro
end
pick() = @static if false; 1 elseif 1 < 2; 2 else 3 end
println((Modern(), pick(), @static(false && missing_name), @static(true || missing_name)))
println((@static(false ? 1 : 2), @static(if false; 1 end), @static(true && 7)))

module Shapes
area(r; scale = 1) = scale * r^2
struct Disc{T}; r::T; end
@deprecate surface(r::T) where {T<:Real} area(r)
@deprecate extent area
@deprecate size_of(r) area(r) false
@deprecate Disc{T}(a, b) where {T} Disc{T}(a + b)
Base.@deprecate_binding Circle Disc
old(r) = (Base.depwarn("use `area`", :old); area(r))
end
println([name in names(Shapes) for name in (:surface, :extent, :size_of)])
println((Shapes.surface(2), Shapes.extent(2; scale = 3), Shapes.size_of(4), Shapes.old(5)))
println(Shapes.Circle{Int}(1, 2).r)

"A byte that is no number."
primitive type Byte 8 end
primitive type Tagged{T} <: Integer (8 * 4) end
primitive type Wide <: Any 128 end
Byte(x::UInt8) = reinterpret(Byte, x)
Base.:+(a::Byte, b::Byte) = Byte(reinterpret(UInt8, a) + reinterpret(UInt8, b))
println(reduce(+, [Byte(UInt8(i % 256)) for i in 1:1000]))
println((sizeof(Byte), sizeof(Tagged{:a}), sizeof(Wide), isbitstype(Byte), isprimitivetype(Wide)))
println(reinterpret(Wide, UInt128(5)), " ", supertype(Tagged), " ", Byte(0x01) === Byte(0x01))
println(Dict(Byte(0x02) => 1)[Byte(0x02)], " ", bitstring(Byte(0x05)))
println(:(primitive type T{X} <: Signed 16 end))
println(try @eval primitive type Odd 7 end catch e; e.msg end)
