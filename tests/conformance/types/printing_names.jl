# A program's own aliases, module prefixes, and the names of functions.
struct Point{T} end
struct Twice{T} end
struct Leaf end
const IntPoint = Point{Int}
const Nested{T<:Real} = Point{Vector{T}}
const First = Twice{Int}
const Second = Twice{Int}
const MaybeLeaf = Union{Leaf,Nothing}
const Leaves = Vector{Leaf}
module Outer
export Shown, shown
struct Shown end
struct Hidden{T} end
const Private = Hidden{Int}
shown() = 1
module Inner
struct Deep end
end
end
using .Outer
showall(items...) = foreach(x -> println(repr(x), " ", x), items)
showall(Point{Int}, Point{Vector{Int}}, Point{Vector{String}}, Twice{Int}, Leaves)
showall(MaybeLeaf, Union{Leaf,Nothing,Int}, Vector{Point{Int}})
showall(Shown, Outer.Private, Outer.Inner.Deep, Outer.Inner, Main, Base, Core, Base.Iterators)
f(x) = 1
f(x, y) = 2
struct Callable <: Function end
showall(f, shown, sin, +, ===, Base.tail, Iterators.take, Callable())
showall(typeof(f), typeof(shown), typeof(+), typeof(Base.tail))
println(repr(Outer.Inner.Deep; context = :compact => true), " ", repr(f; context = :module => Main))
foreach(display, (f, shown, getfield))
println(nameof(f), " ", nameof(Vector), " ", nameof(Outer.Inner), " ", fullname(Outer.Inner))
println(parentmodule(Outer.Inner.Deep), " ", parentmodule(shown), " ", names(Outer))
