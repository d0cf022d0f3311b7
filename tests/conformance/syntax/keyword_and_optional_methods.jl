# The methods behind optional and keyword arguments: defaults, scopes, `where`, splats and callables.
attempt(f) = try f() catch e; typeof(e) end
t(x) = (print("<", x, ">"); x)
b = "global b"
laterisglobal(a = b, b = 1) = (a, b)
keywordlater(; a = b, b = 1) = (a, b)
chained(a = t(1), b = t(a + 1), c = t(3); d = t(c + 1), e = t(5)) = (a, b, c, d, e)
println(laterisglobal(), keywordlater(), chained(), chained(10; e = 0))
skipped(a = 1, b = 2) = (a, b)
skipped(a::Int) = :one
followed(a = 1, b = a) = (a, b)
followed(a::Int) = :one
println(skipped(), " ", followed())
spread(a = 1, rest...; k = length(rest)) = (a, rest, k)
counted(xs::Vararg{Int,N}; k = N) where {N} = (xs, k)
defaultrest(xs... = 9) = xs
println(spread(), spread(2, 3, 4), spread(k = 7), counted(1, 2), counted(; k = 5), defaultrest())
onlykeyword(; x::T = 1) where {T} = T
partly(x::T, y::S = 1.0; z::Vector{T} = T[]) where {T,S<:Real} = (T, S, z)
println(onlykeyword(), onlykeyword(x = 'c'), partly(1), partly('a', 2; z = ['b']))
println(attempt(() -> partly(1; z = [1.0])), " ", attempt(() -> partly(1, "s")))
required(; a, b::Int, c = a) = (a, b, c)
println(required(a = 1, b = 2), attempt(() -> required(a = 1)), attempt(() -> required(a = 1, b = "")))
plain(x) = x
empty_options = (;)
println(plain(1; empty_options...), plain(2; Dict{Symbol,Int}()...), plain(3;), attempt(() -> plain(1; k = 1)))
gather(; options...) = values(options)
println(gather(; [:a => 1, :b => 2]..., a = 3), gather(; zip((:x, :y), 1:2)...), gather())
ignoring(; known = 1, _...) = known
unnamed(::Int, ::Type{T} = Float64; k = 1) where {T} = T(k)
returning(x = 1; k = 2)::Float64 = x + k
println(ignoring(other = 2), " ", unnamed(1), " ", unnamed(1, Int8; k = 3), " ", returning(), " ", returning(k = 0))
struct Scaled{T}
    v::T
    Scaled{T}(v = 1; by = 2) where {T} = new(v * by)
end
Scaled(v::T; options...) where {T} = Scaled{T}(v; options...)
(s::Scaled)(x = s.v; plus = s.v) = x + plus
println(Scaled{Float64}(), Scaled(2; by = 5), " ", Scaled(1)(), " ", Scaled(1)(5; plus = 1))
function modified(; k = 1)
    bump = () -> (k += 1)
    bump()
    k
end
withblock(f, x; k = 0) = f(x) + k
println(modified(k = 4), " ", withblock(2; k = 1) do x; 10x end, " ", length(methods(chained)))
redefined(; k = 1) = (:old, k)
redefined(; j = 2) = (:new, j)
println(redefined(), redefined(j = 3), attempt(() -> redefined(k = 1)))
Base.getindex(s::Scaled, i; k = 0) = i + k
println(Scaled(1)[1, k = 2], " ", round.([1.26, 2.51]; digits = 1), " ", (; b, Scaled(1).v))
