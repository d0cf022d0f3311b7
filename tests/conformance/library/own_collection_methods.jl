# Methods for a program's own collections must not be ambiguous with the library's.
struct Evens <: AbstractRange{Int}
    count::Int
end
Base.first(::Evens) = 2
Base.last(r::Evens) = 2r.count
Base.step(::Evens) = 2
Base.length(r::Evens) = r.count
Base.getindex(r::Evens, i::Integer) = 2i
Base.iterate(r::Evens, i = 1) = i > r.count ? nothing : (2i, i + 1)
@show Evens(3)[2] collect(Evens(3)) first(Evens(3), 2) sum(Evens(4))

struct Span <: AbstractUnitRange{Int} end
struct Stepped <: OrdinalRange{Int,Int} end
struct Column <: AbstractVector{Int} end
struct Table <: AbstractDict{Int,Int} end
struct Item end

Base.map(f, ::Span) = :map
Base.intersect(::Stepped, ::AbstractRange) = :intersect
Base.repeat(::Column, counts...) = :repeat
Base.sizehint!(::Column, n) = :sizehint
Base.prepend!(::AbstractVector, ::Item) = :prepend
Base.get(f, ::Table, key) = :get
Base.in(::Item, ::AbstractSet) = :in
Base.delete!(::AbstractSet, ::Item) = :delete

println((map(Float64, Span()), intersect(Stepped(), 1:2), repeat(Column(), 2)))
println((sizehint!(Column(), 1), prepend!([1], Item()), get(time, Table(), 1)))
println((Item() in BitSet(), delete!(BitSet(), Item())))
