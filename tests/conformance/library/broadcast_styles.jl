# Types of a program's own take over the steps of a broadcast through their style.
using Base.Broadcast: Broadcasted, ArrayStyle, AbstractArrayStyle, DefaultArrayStyle, Style
using Base.Broadcast: broadcasted, instantiate, materialize, combine_styles, combine_eltypes

struct Tagged{T,N} <: AbstractArray{T,N}
    data::Array{T,N}
    tag::Char
end
Base.size(a::Tagged) = size(a.data)
Base.getindex(a::Tagged{T,N}, i::Vararg{Int,N}) where {T,N} = a.data[i...]
Base.setindex!(a::Tagged{T,N}, x, i::Vararg{Int,N}) where {T,N} = a.data[i...] = x
Base.BroadcastStyle(::Type{<:Tagged}) = ArrayStyle{Tagged}()
Base.similar(bc::Broadcasted{ArrayStyle{Tagged}}, ::Type{T}) where {T} =
    Tagged(similar(Array{T}, axes(bc)), a.tag)

a = Tagged([1 2; 3 4], 'x')
for r in (a .+ 1, [10, 20] .* a ./ 2, a .> 2, string.("n", a), (x -> x > 1 ? x : 0.5).(a), a .+ (1, 2))
    println(typeof(r), " ", r.tag, " ", r)
end
a .= a .* 2 .+ [1 2]
println(a)

struct RankedStyle{N} <: AbstractArrayStyle{N} end
RankedStyle{M}(::Val{N}) where {M,N} = RankedStyle{N}()
struct Ranked <: AbstractVector{Int} end
Base.size(::Ranked) = (2,)
Base.getindex(::Ranked, i::Int) = 10i
Broadcast.BroadcastStyle(::Type{Ranked}) = RankedStyle{1}()
Base.copy(bc::Broadcasted{RankedStyle{N}}) where {N} = (N, bc.f, length(bc.args), axes(bc))
Base.copyto!(y::Array, bc::Broadcasted{<:RankedStyle}) = (println("into ", size(bc)); y)
println(Ranked() .+ 1, Ranked() .* [1 2 3], " ", Ranked() .+ a)
zeros(2, 3) .= Ranked() .+ 1
for args in ((1, 2), (1, (1, 2)), ([1], (1, 2)), (a, 1), (Ranked(), ones(1, 1, 1)), (a, Ranked()), ())
    println(combine_styles(args...))
end

# A destination can take over whatever the style, and a function whatever the operands.
struct Sink <: AbstractVector{Int} end
Base.size(::Sink) = (3,)
Base.copyto!(s::Sink, bc::Broadcasted{Nothing}) = (println("sink ", collect(bc)); s)
Sink() .= [1, 2, 3] .^ 2
twice(x) = 2x
Base.broadcasted(::DefaultArrayStyle{1}, ::typeof(twice), r::UnitRange) = 2first(r):2:2last(r)
Broadcast.broadcasted(::typeof(-), ::Ranked) = "negated"
println(twice.(1:3), " ", twice.([1, 2]), " ", .-Ranked())

# A container that is no array.
struct Point
    x::Float64
    y::Float64
end
Base.broadcastable(p::Point) = p
Base.BroadcastStyle(::Type{Point}) = Style{Point}()
Base.BroadcastStyle(s::Style{Point}, ::DefaultArrayStyle{0}) = s
Broadcast.instantiate(bc::Broadcasted{Style{Point}}) = bc
part(p::Point, name) = getfield(p, name)
part(x, name) = x[]
part(bc::Broadcasted, name) = bc.f(map(x -> part(x, name), bc.args)...)
Base.copy(bc::Broadcasted{Style{Point}}) = Point(part(bc, :x), part(bc, :y))
println(sqrt.(Point(1, 2) .* 8 .+ Point(1, 9)))

lazy = broadcasted(+, [1, 2, 3], broadcasted(*, 2, [10 20]))
println(lazy, " ", typeof(lazy))
println(size(lazy), length(lazy), ndims(lazy), axes(lazy), lazy[3, 2], lazy[CartesianIndex(1, 1)])
println(sum(instantiate(lazy)), " ", maximum(lazy), " ", materialize(lazy), copy(instantiate(lazy)))
println(collect(lazy), combine_eltypes(/, ([1], 2)), similar(lazy, Bool) isa BitMatrix)
flat = Broadcast.flatten(lazy)
println(flat.args, flat.f(1, 2, 3), copyto!(zeros(3, 2), flat))
println(materialize(broadcasted(+, (1, 2), 3)), copy(broadcasted(+, 1, Ref(2))))
for attempt in (() -> lazy[4, 1], () -> copyto!(zeros(2), lazy), () -> a .= [1, 2, 3],
                () -> Point(1, 2) .+ [1, 2])
    try
        attempt()
    catch e
        println(typeof(e))
    end
end
