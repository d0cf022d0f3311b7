# Asking about fields, supertypes, sizes and joins, and the errors for types that have no answer.
abstract type Shape end
struct Box{T} <: Shape
    item::T
end
mutable struct Counter <: Shape
    const name
    count::Int
end
attempt(f, args...) = try repr(f(args...)) catch e; string(typeof(e)) end
each(f, items...) = println(f, ": ", join(map(x -> attempt(f, x), items), "; "))
for f in (fieldnames, fieldcount, fieldtypes)
    each(f, Box, Box{Int}, Counter, Tuple{Int,String}, typeof((a = 1,)), Shape, Tuple)
end
for f in (isconcretetype, isabstracttype, isstructtype, isprimitivetype, ismutabletype, isbitstype)
    each(f, Int, Box, Box{Int}, Box{Any}, Counter, Shape, String, Tuple{Real}, Union{Int,Nothing})
end
each(sizeof, Int16, 1.0, Box{Int8}, Counter, Nothing, (1, 0x02), Shape, Box, String)
each(supertype, Box, Box{Int}, Any, Vector, UnitRange{Int}, Union{Int,String})
each(ismutable, 1, "s", :s, Counter(:c, 0), Int, Vector)
println(isconst(Counter, :name), isconst(Counter, 2), hasfield(Box, :item), hasfield(Box, :other))
println(fieldname(Counter, 2), " ", attempt(fieldname, Counter, 3), " ", propertynames(1 => 2))
println(Dict{Int,String}.parameters, " ", Box{Int}.parameters[1], " ", Counter.types, " ", Int.super)
println(typejoin(Int, Int8, Float64), " ", typejoin(Box{Int}, Counter), " ", typejoin(Tuple{}, Tuple{Int}))
println(typeintersect(Vector, AbstractArray{Int}), " ", typeintersect(Int, String))
println(Base.promote_typejoin(Union{Int,Missing}, Float64), " ", Base.promote_typejoin(Int, Nothing))
same(::T, ::T) where {T} = 1
println(hasmethod(same, (Int, Int)), hasmethod(same, Tuple{Real,Real}), hasmethod(Box, Tuple{Int}))
println(length(Set([Tuple{Union{Int,String}}, Union{Tuple{Int},Tuple{String}}, Int])))
for build in (() -> Complex{String}, () -> Box{"s"}, () -> Box{Int,Int}, () -> NTuple{-1,Int},
              () -> NamedTuple{(:a,),Tuple{Int,Int}})
    println(attempt(build))
end
