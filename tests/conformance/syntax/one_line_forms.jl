# Unusual forms and hand-built trees, one a line: the value of each, or the type of its error.
const CASES = raw"""
begin f1() = 1; f1() end
begin struct W1; x; end; W1(1).x end
begin const k1 = 2; k1 + 1 end
begin macro m1() 1 end; 2 end
let; global f2(x) = x; f2(3) end
for i in 1:2; @eval f3() = $i; print(f3()); end
if true; using Printf; end
begin x1::Int = 1; x1 = 2.0; x1 end
begin global x2::Float64; x2 = 1; x2 end
let; global x3::Int = 1.0; x3 end
let; const global x4 = 1; x4 end
try; f4() = 1; f4(); catch; end
begin function f5 end; length(methods(f5)) end
let; function f6 end; f6(x) = 1; f6(2) end
(f7(x) = 1)
(Base.:+(::Nothing, ::Nothing) = 1; nothing + nothing)
(a ⊕ b = a + 2b; 1 ⊕ 2)
let; -x = 5; -(1) end
let; x::Int = 1; x += 1.0; x end
let x::Int; x = 2.0; x end
let; local a, b = 1, 2; a + b end
let; local (a, b) = (1, 2); a + b end
let; local a::Float64, b::Int8 = 1, 2; (a, b) end
let; local a = b = 2; a + b end
let; local f(x) = 2x; f(2) end
let; local function f(x) 2x end; f(2) end
let a = [1,2]; a[1]::Int = 5; a end
let a = [1,2]; a[1]::Int += 5; a end

let a = 1, b = 2; (a, b) += 1 end
let a = [1], b = [2]; (a, b) .= 1 end
let _ = 1; 2 end
let a = 1, b = 2, c = 3; try a, c, b = b, 0, error() catch end; (a, c) end
let; _ = 3 end
let; _::Int = 3.0 end
for _ in 1:2, _ in 1:2; print(1); end
[1 for _ in 1:2, _ in 1:2]
(x for x::Int in 1:2) |> collect
[x for x::Float64 in 1:2]
Float64[x for x::Float64 in 1:2]
Int[(x > 1 && break; x) for x in 1:3]
let n = 0; Int[(n += x) for x in 1:3], n end
let f = 1; [f(x) for x in 1:0] |> length end
let f = sin; g = (f(x) for x in 0:0); f = cos; first(g) end
(; :a => 1, :a => 2)
(; a = 1, :a => 2)
(a = 1, (b = 2,)...)
let b = 2; (a = 1, b) end
(; (1, 2)...)
(; 1 => 2)
(;)
let f(; k...) = k; f(; nothing...) end
let f(x...; k = 1) = (x, k); f(1, k = 2, 3) end
let f(x; x2 = x, x3 = x2) = x3; f(4) end
let f(x = return 5) = 1; f() end
let f(; k = return 5) = 1; f() end
let f(x::T...) where T = T; f(1, 2) end
let f(x::T...) where T = T; f() end
let f(::Type{T}, ::T) where T = T; f(Int, 1) end
let f(x::T) where T <: Real where S = T; f(1) end
let f(x::Vector{T} where T) = 1; f([1]) end
let f(T::T) where T = 1; f([1]) end
let f(x)::typeof(x) = 1; f(2.0) end
let f(x)::Int = (y -> return y)(x); f(2.0) end
let f()::Nothing = 1; f() end
let f()::Nothing = return; f() end
let f(x) = (x = 2; x), g = f; g(1) end
let f = x -> y -> z -> (x += 1; y += 1; x + y + z); g = f(1)(2); (g(0), g(0)) end
let; f(x) = 1; f(x) = 2; f(0) end
let; g = () -> f(); f() = 7; g() end
let; f(x; k = 1) = k; f(x::Int; j = 2) = j; (f(1.0; k = 3), f(1; j = 4), f(1)) end
let; f(x) = typeof(f); f(1) === typeof(f) end
let; f() = nameof(f); f() end
let x = 1; f() = x; f.x end
let x = 1; f() = (x += 1); typeof(f.x) end
let; i = 0; while true; (i += 1) > 2 && break; end; i end
let; r = []; for i in 1:3; for j in (i == 2 ? continue : 1:1); push!(r, i); end; end; r end
let; r = []; for i in 1:3; for j in (i == 2 ? break : 1:1); push!(r, i); end; end; r end
let; r = []; for i in 1:3; while (i == 2 && continue; push!(r, i); false) end; end; r end
let; r = []; for i in 1:3; while (i == 2 && break; push!(r, i); false) end; end; r end
let a = [0]; for a[1] in 1:3 end; a end
return 5
begin return 5; 6 end
true && 1
1 && true
nothing || 1
if 1; end
while 1; end
true ? 1 : nosuch
1 < 2 < nothing
1 isa Int isa Bool
1 in [1] in [true]
1 .+ 2 .* 3
1 .== 1 .== 1
[1,2] .<: [1]
[Int] .<: [Real]
Ref(1) .=> [1, 2]
.-[1]
.√[4]
[1] .∈ Ref([1])
let x = [1,2]; x .^= 2; x end
let x = [1,2]; x .= x .= 3; x end
let x = [[1],[2]]; x[1] .= 5; x end
let x = [1,2]; (x[1:2] .= 5) end
let x = (a = [1],); x.a .+= 1; x end
let x = [1,2]; x[end:end] .+= x[end]; x end
let x = [1.0]; x::Vector{Float64} .= 2; x end
let f(x; k) = x + k; f.([1], k = 2) .+ 1 end
let t = (1, 2); t.:1 end
let t = (a = 1,); t."a" end
let t = (a = 1,); t.:a end
Base.:(==)(1, 1)
Base.:+.([1], [2])
2^-1
2.0^-1
let x = 2; x^-1 end
let ^ = (a, b) -> :mine; 2^2 end
let x = 2; -x^2 end
let adjoint = x -> 0; (1im)' end
let string = 0; "a$(1)" end
let getindex = 0, iterate = 0, vect = 0; [x for x in [1][1:1]] end
let; Int(1)::Float64 end
:(a.b).args
:(f(x; $(Expr(:kw, :a, 1))))
let x = [1,2]; :(f($(x...), $x)) end
let x = 1; :($x) end
let x = 1; quote $x end |> Base.remove_linenums! end
let x = :y; :(:($x)) end
let x = :y; :(:($$x)) end
let x = [:a, :b]; :(:(f($($(x...))))) end
let x = :y; :(:x) end
let x = :y; :(:($x.b)) end
let x = [1]; :($(x...)) end
:($(a = 1))
let x = 1; :(@m $x) |> e -> e.args[3] end
eval(Expr(:&&))
eval(Expr(:||, false, false, 3))
eval(Expr(:comparison, 1, <, 2))
eval(Expr(:call, GlobalRef(Base, :+), 1, 2))
eval(Expr(:(=), GlobalRef(Main, :gr), 1))
eval(Expr(:let, Expr(:block), 1))
eval(Expr(:function, Expr(:call, :ef), 1))()
eval(Expr(:call, :identity, Expr(:(=), :zz, 1)))
eval(Expr(:., :Base, Expr(:quote, :sin)))
eval(Expr(:string))
eval(Expr(:block, 1, LineNumberNode(1, :a)))
eval(Expr(:if, true, 1))
eval(Expr(:try, 1, false, false))
eval(Expr(:tryfinally, :(tf(x) = x; tv = tf(2)), :(print("done ")))); tv
eval(Expr(:vcat, Expr(:row, 1, 2)))
eval(Expr(:meta, :inline))
@eval (::$(typeof(sin)))(::Nothing, ::Nothing) = 1
eval(Expr(:for, Expr(:(=), :i, 1:2), :(print(i))))
eval(Expr(:call, :(:), 1, 2))
eval(Expr(:ref, [1, 2], :end))
eval(Expr(:where, :T, :T))
eval(Expr(:curly, Vector, Int))
eval(Expr(:global, :gq))
eval(Expr(:escape, 1))
@nosuchmacro
@inline 1 + 1
@noinline sin(0)
@inbounds begin 1; 2 end
@inbounds x9 = 4
@boundscheck 3
@simd for i in 1:2 end
@fastmath 1.0 + 2
@isdefined Base
let; @inline f(x) = x; f(1) end
let f = @inline x -> x; f(1) end
let f = @noinline(x -> x); f(1) end
map(1:2) do x; @inline; x end
begin @generated f10(x, y...; k = 1) = :((x, y, k, $x, $y, $k)); f10(1, 2; k = 'c') end
begin @generated f11(x, y = 2) = :(x + y); f11(1) end
begin @generated f12(::T) where T = :(T); f12(1) end
begin @generated function f13(x)::Float64; :(x); end; f13(1) end
begin function f14(x); if @generated; :(x + 1); else; x + 1; end; end; f14(1) end
begin @generated f16(x) = quote y = x; for i in 1:2; y += i; end; return y end; f16(1) end
begin struct G1 end; @generated (g::G1)(x) = :((g, x)); G1()(1) end
begin struct S2{T}; x::T; S2(x) = new{typeof(x)}(x); end; S2(1) end
begin struct S3{T}; x::T; (::Type{S3{T}})(x) where T = new{T}(x); end; S3{Int}(1.0) end
begin struct S4{A,B}; x::A; S4{A}(x) where A = new{A,1}(x); end; S4{Int}(1.0) end
begin struct S5; x::Int; S5(; x = 1) = new(x); end; S5(x = 2) end
begin struct S6; x::Int; S6(x = 3) = new(x); end; S6() end
begin mutable struct S7; x; y; S7() = new(); end; isdefined(S7(), :x) end
begin struct S8; x::Any; end; length(methods(S8)) end
begin struct S9{T}; x::Vector{<:T}; end; S9([1]) end
begin struct S10{T,S<:Vector{T}}; x::S; end; S10([1]) end
begin struct S11; begin a; b end; end; S11(1, 2) end
begin struct S12; x::Union{Nothing,S12}; end; S12(S12(nothing)) end
begin struct S13; x::Int; function S13 end; end; S13(1) end
begin struct S14; x::Int; @inline S14(x) = new(x + 1); end; S14(1) end
begin struct S15; x::Int; Base.zero(::Type{S15}) = new(0); end; zero(S15) end
begin struct S16{N}; x::NTuple{N,Int}; end; S16((1, 2)) end
begin struct S17; f::typeof(sin); end; S17(sin) end
begin struct S18 <: Int end end
begin struct S19; x::1; end end
begin struct S20; _; end; S20(1) end
begin struct S21{T}; x::T; S21{T}(x) where T = new(x); S21(x::T) where T = S21{T}(x); end; S21(1) end
begin struct S22{T}; x::T; S22{Int}() = new(1); end; S22{Int}() end
begin struct S23; x; S23(S23) = new(S23); end; S23(1) end
begin struct S24; new; end; S24(1) end
for T in (Int,); struct S25; x::T; end; end
let new = x -> 2x; new(1) end
begin abstract type A1{T<:Real} <: Number end; A1{Int} end
begin V1{T} = Vector{T}; isconst(Main, :V1) end
let; V2{T} = Vector{T}; V2{Int} end
Tuple{Vararg{T}} where T
Union{}
Vector{>:Int}
Vector{T} where T >: Int
Pair{T,T} where T
(T where T <: Int)
let T = Int; Vector{T} where T <: T end
ccall(:abs, Cint, (Cint,), -1)
let T = 1; ccall(:labs, Clong, (Clong,), -T) end
function f19(x) global gg; gg = x; end; f19(1); gg
function f21(x) for x in 1:2 end; x end; f21(0)
function f22() if false; local y; end; y = 2; y end; f22()
function f23(); x::Int = 1; x::Int = 2; x; end; f23()
function f24(c); if c; x::Int = 1; else; x::Int = 2; end; x; end; f24(true)
function f25(); for i in 1:2; x::Float64 = i; print(x); end; end; f25()
function f26(c); if c; g() = 1; else; g() = 2; end; g(); end; f26(true)
function f27(); g(x::Int) = 1; for i in 1:1; g(x::String) = 2; end; g(""); end; f27()
function f28(); g = 1; g() = 2; g(); end; f28()
function f29(); f29 = 1; f29; end; f29()
function f30(); f30() = 2; f30(); end; f30()
function f31(x); x::Int; end; f31(1.0)
function f32(); local x::Int; x; end; f32()
function f33(); T = Int; x::T = 1.0; T = Float64; x = 2; x; end; f33()
function f35(); global sin; () -> (sin = 1); 1 end; f35()
function f36(x); let; global x = 1; end; end
function f37(x); () -> (global x = 5); end; f37(1)(); x
@inline(1) + @nosuchmacro
begin macro fails() error("in the macro") end; eval(:(@fails)) end
macroexpand(Main, :(@fails))
"""
for line in split(CASES, '\n'; keepempty = false)
    print(line, "   => ")
    try
        value = Core.eval(Main, Meta.parse(line))
        print(value isa Function ? "function" : invokelatest(repr, value))
    catch e
        print("threw ", typeof(e))
    end
    println()
end
