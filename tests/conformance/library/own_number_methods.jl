# Methods for one's own number and character types neither collide with the library's, nor leave
# out what Julia derives from them.
p(xs...) = println(join(map(repr, xs), "  "))

abstract type Scaled <: Real end
(::Type{<:Scaled})(::AbstractChar) = "from a character"
struct Mills{T} <: Scaled
    n::T
    Mills{T}(n, _) where {T} = new{T}(n)
end
(::Type{T})(::Mills) where {T<:AbstractChar} = "to a character"
Base.convert(::Type{<:Mills}, ::AbstractChar) = "converted"
Base.round(::Type{<:Mills}, x) = "rounded"
Base.floor(::Type{<:Mills}, x) = "floored"
Base.div(::Mills, x) = "divided"
Base.:\(x, ::Mills) = "from the left"
Base.tryparse(::Type{Mills{Int}}, text) = Mills{Int}(length(text), 0)
m = Mills{Int}(1, 0)
p(Mills{Int}('a'), Char(m), convert(Mills{Int}, 'a'), round(Mills, 1.5), floor(Mills, 1 // 2))
p(m ÷ 2, 2 \ m, tryparse(Mills{Int}, "abc"), parse(Mills{Int}, "ab"))

struct Raw{T}
    bits::T
end
Base.reinterpret(::Type{R}, x::T) where {T<:Integer,R<:Raw{T}} = R(x + one(x))
p(reinterpret(Raw{UInt8}, 0x07), reinterpret(Raw{Int32}, 1f0), reinterpret(UInt16, (0x01, 0x02)))

struct Steps
    n::Int
end
Base.div(a::Steps, b::Steps, mode::RoundingMode) = div(a.n, b.n, mode)
Base.rem(a::Steps, b::Steps) = Steps(rem(a.n, b.n))
Base.mod(a::Steps, b::Steps) = Steps(mod(a.n, b.n))
Base.round(a::Steps, mode::RoundingMode) = round(a.n / 10, mode)
a, b = Steps(-7), Steps(2)
p(div(a, b), fld(a, b), cld(a, b), divrem(a, b), fldmod(a, b), round(Int, a), ceil(Int8, a))

struct Whole <: Integer
    n::Int
    Whole(n::Union{Int,Bool}) = new(n)
end
Base.Int(a::Whole) = a.n
Base.promote_rule(::Type{Whole}, ::Type{Int}) = Whole
Base.show(io::IO, a::Whole) = print(io, "w", a.n)
Base.:<(a::Whole, b::Whole) = a.n < b.n
Base.:<=(a::Whole, b::Whole) = a.n <= b.n
Base.:<<(a::Whole, count::UInt) = Whole(a.n << count)
Base.:>>(a::Whole, count::UInt) = Whole(a.n >> count)
Base.div(a::Whole, b::Whole, mode::RoundingMode) = Whole(div(a.n, b.n, mode))
w = Whole(-7)
p(w ÷ 2, 20 ÷ w, w << 2, w << -1, w >> 0x01, w == pi)

struct Latin1 <: AbstractChar
    byte::UInt8
    Latin1(code::UInt32) = new(code)
end
Base.codepoint(c::Latin1) = UInt32(c.byte)
c = Latin1(233)
p(c, Char(c), Int(c), Latin1('a'), c == 'é', c < 'z', c + 1, c - 'a', uppercase(c), isletter(c))
p("caf" * c, c^2, string(c), c in "été", findlast(c, "été"), split("aéb", c), strip("été", c))
p(lpad("x", 3, c), replace("été", c => 'e'), Dict('é' => 1)[c], map(_ -> c, "ab"), textwidth(c))
