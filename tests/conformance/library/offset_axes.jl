# Arrays whose indices do not start at 1.
using LinearAlgebra: dot

attempt(f) = try f() catch e; typeof(e) end

# The least that such an array can define.
struct Centered <: AbstractVector{Int}
    data::Vector{Int}
end
Base.size(a::Centered) = size(a.data)
Base.axes(a::Centered) = (-1:1,)
Base.getindex(a::Centered, i::Int) = get(a.data, i + 2, 0)

c = Centered([10, 20, 30])
@show sum(c) first(c) c[end] c[begin] maximum(c) eachindex(c) collect(c) c[-1:0] 20 in c
@show checkbounds(Bool, c, -1) checkbounds(Bool, c, 2) c == [10, 20, 30]
println(attempt(() -> copy(c)))

const Axis = Union{Base.IdentityUnitRange,Base.OneTo}
const OffsetAxes = Tuple{Base.IdentityUnitRange,Vararg{Axis}}

struct Shifted{T,N} <: AbstractArray{T,N}
    data::Array{T,N}
    shifts::NTuple{N,Int}
end
Base.size(a::Shifted) = size(a.data)
Base.axes(a::Shifted) = map((n, k) -> Base.IdentityUnitRange(1+k:n+k), size(a), a.shifts)
Base.getindex(a::Shifted{T,N}, i::Vararg{Int,N}) where {T,N} = a.data[(i .- a.shifts)...]
Base.setindex!(a::Shifted{T,N}, x, i::Vararg{Int,N}) where {T,N} = a.data[(i .- a.shifts)...] = x
Base.similar(::AbstractArray, ::Type{T}, ranges::OffsetAxes) where {T} = similar(Array{T}, ranges)
Base.similar(::Type{A}, ranges::OffsetAxes) where {A<:AbstractArray} =
    Shifted(Array{eltype(A)}(undef, map(length, ranges)), map(r -> first(r) - 1, ranges))

origin(a) = (collect(a), map(first, axes(a)))
v, m = Shifted([3, 1, 2], (-1,)), Shifted([3 1 0; 2 4 5], (-2, 9))

@show v summary(v) v[0] m[-1, 11] m[3] m[end, begin] first(v, 2) last(v, 2) v[[2, 0]] v[v .> 1]
@show origin(v[:]) origin(m[:, 11]) origin(view(m, 0, :)) origin(m') origin(permutedims(m))
@show origin(v .+ v) origin(2m) origin(map(-, v)) origin([x + 1 for x in m]) origin(reverse(v))
@show origin(sort(v)) origin(sortperm(v)) origin(sort(m; dims = 2)) origin(cumsum(v))
@show origin(sum(m; dims = 1)) origin(circshift(v, 1)) origin(zero(m)) origin(replace(v, 1 => 7))
@show findfirst(==(1), v) findlast(>(1), v) findall(>(2), m) findnext(isodd, v, 1) argmax(m)
@show findmin(v) searchsortedfirst(sort(v), 2) partialsort(v, 0) collect(pairs(v)) indexin([2], v)
@show collect(Iterators.reverse(v)) collect.(Iterators.partition(v, 2)) sum.(collect(eachcol(m)))
@show vec(m) reshape(v, 1, 3) filter(isodd, v) dot(v, v) extrema(m) foldr(-, v) Set(v) == Set(1:3)
@show v == copy(v) v == [3, 1, 2] isassigned(v, 0) isassigned(v, 3) get(v, 0, -1) keys(v)[0]
@show copyto!(zeros(Int, 3), v) copyto!(copy(v), 1, v, 0, 2) reverse!(copy(v), 0, 1)
@show (copy(v) .*= v) fill!(copy(v), 7) Base.has_offset_axes(v) Base.has_offset_axes([1])

for f in (() -> v + [1, 2, 3], () -> v .+ [1, 2, 3], () -> Vector(v), () -> diff(v), () -> v[3],
          () -> m * [1, 2, 3], () -> eachindex(v, [1, 2, 3]), () -> [1, 2, 3][v .> 1])
    println(attempt(f))
end
