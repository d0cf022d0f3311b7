# Calls about which inference knows only part: abstract callees and arguments, splats of unknown
# length, types that grow, and methods that are defined after their callers have been compiled.
function check(f, args...)
    try
        println(repr(f(args...)))
    catch e
        println(nameof(typeof(e)))
    end
end

struct C1; end
(::C1)(x) = 1
abstract type AC end
struct C2 <: AC; end
(::AC)(x) = 2
struct C3 <: AC; end
(::C3)(x) = 3.0
check(v -> v[1](1), AC[C3()])
check(v -> v[1](1), Union{C1,C3}[C3()])
check(v -> v[1](1), Type{<:Real}[Float32])
check(v -> v[1](1), Union{Type{Int8},Type{Float32}}[Float32])
check(v -> v[1](1), DataType[Int8])
check(v -> v[1](1), UnionAll[Some])
check(v->v[1](1), Function[-])
check(v -> v[1](1), Core.Builtin[typeof])

struct P{T}; x::T; end
P{Int}() = P(1)
P{T}(a, b) where T<:Real = 2.0
(::Type{<:P})(a, b, c) = "s"
check(v -> v[1](), Type{<:P}[P{Int}])
check(v -> v[1](1, 2), (Type{P{T}} where T<:Real)[P{Int}])
check(v -> v[1](1, 2, 3), (Type{P{T}} where T)[P{Int}])
check(T -> P{T[1]}(1), Any[Float64])
check(T -> P{T[1]}(1, 2), Any[Float64])
check(v -> Core.apply_type(v...), Any[P, Int])
check(v -> invokelatest(v...), Any[+, 1, 2])
check(v -> v[1](v[2:end]...), Any[+, 1, 2])

k(a, b...; c = 1, d...) = (a, b, c, length(d))
check(v -> k(v...; c = 2), [1, 2])
check(v -> k(1; v...), [:c => 2, :e => 3])
check(v -> k(v[1]...; v[2]...), Any[(1, 2), (z = 1,)])
check(v -> k(v...), Int[])

d(::T, ::T) where T = 1
d(a, b) = 2.0
check(v -> d(v[1], v[2]), Real[1, 1])
check(v -> d(v[1], v[2]), Real[1, 1.0])
check(v -> d(v[1], v[1]), Any[Int])
check(v -> d(v[1], v[2]), Type[Int, Float64])
check(v -> d(v[1], v[2]), Type[Int, Vector])
check(v -> d(v...), Real[1, 2.0])
check(() -> d(Int, Float64))

a(x::Int, y) = 1
a(x, y::Int) = 2
check(v -> a(v[1], v[2]), Any[1, 1])
check(v -> a(v[1], v[2]), Union{Int,Float64}[1, 1])
check(v -> a(v[1], 1), Any[1])

n(x::Vararg{T,N}) where {T,N} = (N, @isdefined(T) ? T : nothing)
check(v -> n(v...), Int[])
check(v -> n(v...), [1, 2])
check(v -> n(v...), Real[1, 2.0])
check(v -> n(v[1]...), Tuple{Vararg{Int}}[()])

e(x::AbstractVector{T}) where T = T
e(x::Type{<:AbstractVector{T}}) where T = (T,)
check(v -> e(v[1]), Vector[[1]])
check(v -> e(v[1]), Type[Vector{Int}])
check(v -> e(v[1]), Vector{<:Real}[Real[1]])
check(v -> e(v[1]), Any[Union{}])

lb(x::Vector{T}, y::T) where T = T
check(v -> lb(v[1], 1), Vector[Real[1]])
check(v -> lb(Real[1], v[1]), Any[1])

u(x::Ref{T}, y::S) where {T, S<:T} = S
check(v -> u(v[1], v[2]), Any[Ref{Real}(1), 1])
check(v -> u(Ref{Real}(1), v[1]), Integer[1])

@generated gg(x) = x <: Int ? :(1) : :(2.0)
check(v -> gg(v[1]), Any[1])
check(v -> gg(v[1]), Union{Int,Nothing}[nothing])
check(v -> gg(v[1]), DataType[Int])
check(v -> gg((v[1],)), Type[Int])

ns(@nospecialize(x), y::T) where T = (x, T)
check(v -> ns(v[1], v[1]), [1])
check(v -> ns(v[1], v[1]), Real[1.0])

ps(f, x) = qs(f, x)
qs(f, x) = f(x)
check(ps, Int, 2.0)
check(ps, -, 2.0)
check(() -> ps(Float32, 1))

ev(n) = n == 0 ? true : od(n - 1)
od(n) = n == 0 ? 0 : ev(n - 1)
check(ev, 4)
check(ev, 5)
check(od, 3.0)

r1(x, n) = n == 0 ? x : r2((x,), n - 1)
r2(x, n) = n == 0 ? x : r1([x], n - 1)
check(r1, 1, 6)
check(r2, 1.0, 3)

r3(n) = n == 0 ? () : (n, r3(n - 1)...)
check(r3, 5)

r4(n) = n == 0 ? nothing : (r4(n - 1), n)
check(r4, 4)

r5(s::Symbol, n) = n == 0 ? s : s === :a ? r5(:b, n - 1) : (r5(:a, n - 1),)
check(() -> r5(:a, 5))

function lp(n)
    x = ()
    for i in 1:n
        x = (x..., i)
    end
    return x
end
check(lp, 40)

function lq(n)
    x = 1
    for i in 1:n
        x = (x,)
    end
    return x
end
check(lq, 30)

function lr(n)
    x = (1, 2)
    for i in 1:n
        x = (x[2] * 1.0, x[1])
    end
    return x
end
check(lr, 1)
check(lr, 2)

function ls(n)
    x = (a = 1, b = Int)
    for i in 1:n
        x = (a = x.a + 1, b = i == 1 ? Float64 : Vector)
    end
    return x
end
check(ls, 0)
check(ls, 1)
check(ls, 2)

function lt(n)
    x = (Int, 1)
    for i in 1:n
        x = (i == 1 ? Float64 : i == 2 ? Vector : Union{}, i)
    end
    return (x, x isa Tuple{DataType,Int}, typeof(x))
end
for i in 0:3; check(lt, i); end
function lu(v)
    s = Any[]
    for x in v
        push!(s, x isa Type ? (x,) : P(x))
    end
    return s
end
check(lu, (Int, 1, Vector, nothing, 2.0, :a))

mutable struct M; const a::Int; b::Union{Int,Nothing}; c; end
const m = M(1, 2, 3)
check(() -> (m.b = nothing; m.c = m.a; (m.a, m.b, m.c)))
check(() -> (x = M(1, 2, 3); x.a = 2))
check(i -> (x = M(1, 2, 3); setfield!(x, i, 5); x.b), 2)
check(s -> getfield(M(1, 2, 3), s), :c)
check(() -> (x = M(1, 2, 3); setfield!(x, :b, 1.0)))
check(() -> (x = M(1, 2, 3); x.c = x; x.c === x))
check(() -> (x = M(1, 2, 3); y = M(1, 2, 3); (x === y, x === x)))
check(v -> isdefined(v[1], 2), Tuple[(1,)])
check(v -> isdefined(v[1], :x), P[P(1)])
check(v -> v[1].name.name, Type{Int}[Int])
check(v -> getfield(v[1], :b), NamedTuple[(b = 1,)])
check(v -> getfield(v[1], 1), (NamedTuple{N,Tuple{Int}} where N)[(b = 1,)])
check(v -> v[1].b, (NamedTuple{N,Tuple{Int}} where N)[(b = 1,)])
check(v -> isdefined(v[1], :b), (NamedTuple{N,Tuple{Int}} where N)[(b = 1,)])
check(v -> v[1].a, Type{<:Real}[Union{Int,Float64}])
check(v -> v[1].var.name, Type{Vector}[Vector])
check(v -> nfields(v[1]), NamedTuple{(:a,)}[(a = 1,)])
check(v -> v[1][1], Tuple{Vararg{Union{Int,Nothing}}}[(nothing,)])
check(v -> v[1][3], (NTuple{N,Int} where N)[(1, 2, 3)])
check(v -> (a = v[1], b = 2), Type[Int])
check(v -> typeof((a = v[1],)), Type{Int}[Int])
check(v -> typeof((v[1], 1)), Union{Type{Int},Type{Vector}}[Vector])
check(v -> (() -> v)(), Int)
check(v -> (x = v[1]; (() -> x)()), DataType[Int])
check(v -> (x = (v[1], 1); (() -> x)()), DataType[Int])
check(v -> Core.Typeof(v[1]), Type[Vector])
check(v -> Core.Typeof(v[1]), Union{Type{Int},Int}[Int])

function w1(); @eval w2() = 1; invokelatest(() -> w2()); end
check(w1)

hm(x) = hasmethod(hm2, Tuple{typeof(x)})
function hm2 end
check(hm, 1)

hm2(::Int) = 1
check(hm, 1)

mm(x) = hm2(x)
check(mm, 1.0)

hm2(::Float64) = 2
check(mm, 1.0)
check(v -> hm2(v[1]), Any[1f0])

hv(v) = hm2(v[1])
check(hv, Any[1f0])

hm2(::Float32) = "s"
check(hv, Any[1f0])

th(x) = (x > 0 || myerr(x + 1); 1)
myerr(x) = throw(x)
check(th, -1)

myerr(x) = x
check(th, -1)

module A; f() = g(); end
check(A.f)

Core.eval(A, :(g() = 1))
check(A.f)

module B; export zz; zz() = 5; end
uz() = zz()
check(uz)

using .B
check(uz)

tg() = tgv
check(tg)

global tgv::Int = 3
check(tg)

sg(x) = (global tgv = x; tgv)
check(sg, 2.0)
check(sg, 2.5)
