# A field declared with an abstract type or a union keeps it in the named tuples made from it.
const ROW = @NamedTuple{a::Real, b::Union{Missing,Int}, c::Int}((1, 2, 3))

println(typeof(Base.tail(ROW)), " ", typeof(Base.front(ROW)), " ", typeof(reverse(ROW)))
println(typeof(ROW[(:a,)]), " ", typeof(filter(>(1), ROW)))
println(typeof(Base.structdiff(ROW, (c = 1,))), " ", typeof(Base.setindex(ROW, 1, :a)))
println(typeof(merge(ROW, [:d => 1])), " ", typeof((; z = 1, ROW...)))
head, middle..., tail = ROW
println(typeof(middle), " ", (; :+ => 1, Symbol("a\"b") => 2))
