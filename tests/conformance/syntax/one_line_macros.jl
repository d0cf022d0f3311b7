# Macros that mix escaped and private names, one a line: the value of each, or the type of its error.
const CASES = raw"""
macro a1(x) :(let; f(y) = y + $(esc(x)); f(1) end) end; let y = 10; @a1 y end
macro a3(x) :(for i in 1:2; $(esc(x)); end) end; let r = []; for i in 5:6; @a3 (push!(r, i); continue); end; r end
macro a4(f) f end; @a4 g4(x) = 1; @isdefined g4
macro a5(f) esc(f) end; @a5 g5(x; k = 2) = x + k; g5(1)
macro a6(n, b) :($(esc(n))(x) = $(esc(b))) end; x = 100; @a6 g6 x; g6(1)
macro a7(n) :($(esc(n))($(esc(:x))::T, y::T = 2) where {T} = ($(esc(:x)), y, T)) end; @a7 g7; g7(1)
macro a8(T) :(Base.show(io::IO, ::$(esc(T))) = print(io, "shown")) end; struct H8 end; @a8 H8; H8()
macro a9(T) :($(esc(T))(x::String) = $(esc(T))(length(x))) end; struct H9; n::Int; end; @a9 H9; H9("abc")
macro b1(n, fs...) :(struct $(esc(n)); $(map(esc, fs)...); end) end; @b1 H10 a::Int b; H10(1.0, 2)
macro b2(n) :(struct $(esc(n)); x::Int; $(esc(n))(x) = new(x + 1); end) end; @b2 H11; H11(1)
macro b3(n) :(mutable struct $(esc(n)){T}; x::T; $(esc(n)){T}() where T = new{T}(0); end) end; @b3 H12; H12{Int}().x
macro b4(n) :(abstract type $(esc(n)) <: Number end) end; @b4 H13; supertype(H13)
macro b5(n) :(const $(esc(n)) = 5) end; @b5 k5; k5
macro b6(n) :(global $(esc(n)) = 5) end; (() -> @b6 k6)(); k6
macro b7(n) :(local $(esc(n)) = 5) end; let k = 1; let; @b7 k; end; k end
macro b8(f, k) :($(esc(f))(; $(esc(k)) = 1)) end; let f(; q) = q; @b8 f q end
macro b9(f, k) :($(esc(f))($k = 1)) end; let f(; q) = q; @b9 f q end
macro c1(k) :((; $(esc(k)))) end; let q = 1; @c1 q end
macro c2(k) :(($(esc(k)) = 1, z = 2)) end; @c2 q
macro c3(o, f) :($(esc(o)).$f) end; @c3 (a = 1,) a
macro c4(o, f) :($(esc(o)).$f = 3) end; let r = Ref(1); @c4 r x; r[] end
macro c5(x) :($(esc(x)) += 1) end; let v = [1]; @c5 v[end]; v end
macro c6(x) :(@c5 $(esc(x))) end; let v = 1; @c6 v; v end
macro c7(x) :(@show $(esc(x))) end; let v = 1; @c7 v end
macro c8(x) esc(:(@c5 $x)) end; let v = 1; @c8 v; v end
macro c9(x) :(@assert $(esc(x)) "no") end; let v = false; @c9 v end
macro d1(x) :(@inbounds $(esc(x))[1]) end; @d1 [4]
macro d3() :(@isdefined v) end; let v = 1; @d3 end
macro d4(a...) :(tuple($(esc.(a)...))) end; let v = (1, 2); @d4 v... 3 end
macro d5(a...) :(gk($(esc.(a)...))) end; gk(a...; k...) = (a, values(k)); let v = 1; @d5(v; k = v) end
macro d6(a) :(gk($(esc(Expr(:kw, :k, a))))) end; let v = 1; @d6 v end
macro d7(a) :([$(esc(a)) for $(esc(:i)) in 1:2]) end; @d7 2i
macro d8(a) :(let $(esc(a)); $(esc(:y)) end) end; @d8 y = 3
macro d9(a) Expr(:for, esc(a), :(print($(esc(:j))))) end; @d9 j = 1:2
macro e1(a) :($(esc(a)) .+ 1) end; @e1 [1] .* 2
macro e2(s, b) Expr(:function, esc(s), :(r = $(esc(b)); r + 1)) end; @e2 ge(r::T) where T r * 2; ge(2)
macro e3(s, b) Expr(:(=), esc(s), esc(b)) end; @e3 ge3(x; k = 1) x + k; ge3(1; k = 2)
macro e4(b) :($(esc(:x)) -> $(esc(b))) end; (@e4 x + 1)(1)
macro e5() :(x -> (x = x + 1; x)) end; let x = 5; (@e5)(1), x end
macro e6() :(T = Int; Vector{T}) end; let T = 1; @e6 end
macro e8(x) QuoteNode(x) end; @e8 a + $b
macro e9(x) Expr(:quote, x) end; b = 2; @e9 a + $b
macro f1(x) esc(Expr(:quote, x)) end; let b = 3; @f1 a + $b end
macro f2() :(return 7) end; (() -> (@f2; 1))()
macro f3() :(@__MODULE__) end; @f3
macro f4() :(@eval 1 + 1) end; @f4
macro f5(n) :(@eval $(Expr(:$, esc(n))) + 1) end; let n = 2; @f5 n end
macro f6() :(using Printf) end; @f6; @sprintf("%d", 1)
macro f7(n) :(export $n) end; @f7 foo
macro f8(n) esc(:(module $n; x = 1; end)) end; @f8 MM8; MM8.x
macro f9(n) Expr(:toplevel, :(module $(esc(n)); end)) end; @f9 MM9; MM9
macro g2(x) x end; @g2(@g2(@g2(sin)))
macro g3(x) esc(macroexpand(__module__, x)) end; let y = 1; @g3 @a1 y end
macro g4() :(i = 0; while i < 3; i += 1; end; i) end; let; @g4 end
macro g5() :(try error("a") catch err; err.msg end) end; @g5
macro g6() :((a, b) = (1, 2); a + b) end; let a = 0; (@g6, a) end
macro g7() :(x::Float64 = 1; x) end; let; @g7 end
macro g8() :(ccall(:abs, Cint, (Cint,), -2)) end; @g8
macro g9() :(map(1:2) do x; x + 1 end) end; @g9
macro h1() :("a$(1 + 1)") end; @h1
macro h2() :(r"a" |> typeof) end; @h2
macro h3() :(:(x + $(1 + 1))) end; @h3
macro h4() :(@inline hh(x) = x; hh(2)) end; @h4
macro h5(n) :(@generated $(esc(n))(x) = :(1)) end; @h5 hg; hg(2)
macro h7(n) esc(:(@enum $n h7a h7b)) end; @h7 HE; h7b
macro h8(ex) :(local t = time_ns(); local v = $(esc(ex)); v) end; @h8 hv = 3; hv
macro h9(ex) :(let; $(esc(ex)); end) end; @h9 hw = 3; @isdefined hw
macro i1(x) :($(esc(x))') end; @i1 1im
macro i2(x) :($(esc(x)) isa Int && 1 < $(esc(x)) < 3) end; @i2 2
macro i3() g = gensym(); esc(:($g = 1; $g + 1)) end; @i3
macro i5() nothing end; @i5
macro i6() LineNumberNode(1) end; @i6
macro i7(n) n == 0 ? 0 : :(1 + @i7 $(n - 1)) end; @i7 50
macro i9(x) :(macro $(esc(x))() 42 end) end; @i9 mi9; @mi9
macro j1(x) :(function $(esc(x)) end) end; @j1 fj; fj
macro j2(x) :(($(esc(:o))::$(esc(x)))(y) = y) end; struct HJ end; @j2 HJ; HJ()(1)
macro j3() :(g(; a = 1, b = a + 1) = (a, b); g(a = 2)) end; let a = 7; @j3 end
macro j4() :(let; g(a, r...; k...) = (a, r, values(k)); g(1, 2; z = 3) end) end; @j4
macro j5(x) :(sum(y for y in $(esc(x)) if y > 1)) end; let y = [1, 2, 3]; @j5 y end
macro j7(a, b) :(($(esc(a)), $(esc(b))) = ($(esc(b)), $(esc(a)))) end; let v = [1, 2]; @j7 v[1] v[2]; v end
macro j8() :(begin local a = 1; f() = (a += 1); f(); a end) end; @j8
module MA; macro m() :(global cnt += 1) end; cnt = 0; end; MA.@m; (MA.cnt, @isdefined cnt)
module MB; macro m() :(global cnt2; cnt2 = 1) end; end; MB.@m; (isdefined(MB, :cnt2), @isdefined cnt2)
module MC; macro m() :(global cnt3 = 1) end; end; MC.@m; (isdefined(MC, :cnt3), @isdefined cnt3)
module MD; f() = 0; macro m() :(MD.f(x) = 1) end; end; MD.@m; MD.f(1)
module ME; macro m(x) :(@n $(esc(x))) end; macro n(x) :(h($(esc(x)))) end; h(x) = 2x; end; ME.@m 4
module MF; const s = Ref(0); macro m() :(s[] += 1) end; end; MF.@m
module MG; x = 1; end; MG.x = 2; MG.x += 1; MG.x
baremodule MH; f(x) = x; g(x) = (x, x); h(; k = 1) = k; for_(v) = [y for y in v]; struct S; a; end; end; (MH.g(1), MH.h(k = 2), MH.for_(1:2), MH.S(1).a)
string(@macroexpand @a5 1 + 2)
Base.remove_linenums!(@macroexpand @c5 x)
Base.remove_linenums!(@macroexpand @g9) isa Expr
(@macroexpand f(x, :(a + b))).head
@macroexpand 1
eval(@macroexpand @a1 2)
eval(@macroexpand let; @j3 end)
eval(@macroexpand @j4)
eval(@macroexpand @b3 H14); H14{Int}().x
eval(@macroexpand @b2 H15); H15(1)
eval(@macroexpand @a7 g77); g77(1)
eval(@macroexpand @inbounds [1][1])
eval(@macroexpand @g5)
eval(@macroexpand @j8)
eval(@macroexpand @j5 [2, 3])
eval(@macroexpand @e1 [2, 3])
eval(@macroexpand @e7)
eval(@macroexpand @g8)
eval(@macroexpand @h4)
eval(@macroexpand let; @g7 end)
let; ex = @macroexpand @a3 1; ex.head end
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
