# Enums in modules, containers and broadcasts; mistakes in @enum; the less usual fields of @kwdef.
module Cards
@enum Suit::Int8 clubs = -2 hearts = 2^3 spades
end
@enum Level begin
    low
    high
end
@enum(Flag::UInt64, off = 0, on = typemax(UInt64))
println(Cards.hearts, " ", repr(Cards.hearts), " ", [Cards.clubs], " ", (low, Cards.spades), " ", Flag(0))
display(high); display(on); display(Level); display([low, high])
println(Dict(low => 1)[Level(0)], " ", [low, high] .== high, " ", Int.(instances(Cards.Suit)), " ", UInt8(high))
println(isbits(low), " ", Set([low, low]), " ", low in instances(Level), " ", convert(Level, low), " ", low <= high)
for definition in (:(@enum A a a), :(@enum B b1 = 1 b2 = 1), :(@enum C), :(@enum D::UInt8 d1 = 255 d2), :(@enum E e1 = 1.5))
    println(try eval(definition) catch e; typeof(e isa LoadError ? e.error : e) end)
end
println(try Level(2) catch e; e.msg end)
@kwdef mutable struct Account{T<:Real,N}
    const owner::String = "nobody"
    balance::T = 0
    history::NTuple{N,T} = (balance,)
    note
end
println(Account(note = 1), " ", Account{Float64,1}(balance = 2, note = :x))
@kwdef struct Checked
    n::Int = 1
    Checked(n) = n > 0 ? new(n) : error("not positive")
end
@kwdef struct Empty end
println(Checked(), " ", try Checked(n = 0) catch e; e.msg end, " ", Empty())
