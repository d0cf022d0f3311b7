# Type definitions: self-reference, bounds, default constructors, forms of `new`, and aliases.
attempt(f, args...) = try f(args...) catch e; typeof(e) end
abstract type Tree{T} end
abstract type Ordered{S<:Tree} <: Tree{S} end
struct Branch{T} <: Tree{Branch{T}}
    children::Vector{Branch{T}}
    value::T
end
struct Bounded{Int<:T<:Real,V<:AbstractVector{T}}
    items::V
end
struct Phantom{T,N}
    n::Int
end
struct Loose{T}
    x
end
struct Clash{T}
    T::T
    Int::Int
end
struct Empty{T} end
println(Branch(Branch{Int}[], 1), " ", supertype(Branch{Int}), " ", supertype(Ordered{Tree}))
println(Bounded([1]), " ", attempt(Phantom, 1), " ", Phantom{Int,2}(1.0), " ", attempt(Loose, 1))
println(Loose{Int}("s"), " ", Clash(1.5, 2), " ", attempt(Clash, 1, 2.0), " ", Empty{1}(), " ", attempt(Empty))
mutable struct Partial{T}
    const id::Int
    "A documented field."
    item::T
    next::Partial{T}
    Partial{T}(id) where {T} = new(id)
    function Partial(id, item::T) where {T}
        self = new{T}(id, item)
        self.next = self
    end
    global blank(T) = new{T}(0)
end
p = Partial(1.0, "s")
println(p.next.next.item, " ", isdefined(Partial{String}(2), :item), " ", blank(Any).id)
println(attempt(() -> p.id = 2), " ", attempt(Partial{Int}, 1, 2, 3))
struct Splatted
    a::Float64
    b::Int8
    Splatted(xs...) = new(xs...)
    Splatted(s::String) = (build = n -> new(n, n); build(length(s)))
end
println(Splatted(1, 2.0), Splatted("abc"), attempt(Splatted, 1, 300))
struct Helped
    v::Int
    double(x) = 2x
    Helped(v) = new(double(v))
end
println(Helped(2), " ", @isdefined(double))
Table{K} = Dict{K,Vector{K}}
const Numbers{T<:Real} = Vector{T}
const Nested = Vector{<:Vector{>:Int}}
println(Table{Int}, " ", [1] isa Numbers, " ", ["s"] isa Numbers, " ", [Real[1]] isa Nested)
println((Tuple{T,S} where {T,S<:T}), " ", (Vector{T} where Int<:T<:Real), " ", Tuple{(Int, Char)...})
let
    struct InLet
        x::Int
    end
    println(InLet(1))
end
if true
    struct InIf end
    println(InIf(), " ", length(methods(InIf)), " ", length(methods(InLet)))
end
struct InLet
    x::Int
end
println(InLet(2.0))
for bad in (:(f(x, x) = 1), :(1 = 2), :(break), :(function f(); struct A end; end), :(let; const x = 1; end),
            :(f(k = 1, k = 2)), :(x = _), Expr(:if), Expr(:nonsense, 1), :(struct B; x; x; end))
    print(attempt(eval, bad), " ")
end
println()
