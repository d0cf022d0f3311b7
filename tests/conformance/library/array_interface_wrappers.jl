# User array types that forward loosely typed methods, keep their own type, or are small and fixed.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

struct Logged{T,N} <: AbstractArray{T,N}
    data::Array{T,N}
end
Base.size(a::Logged) = size(a.data)
Base.getindex(a::Logged, I...) = a.data[I...]
Base.setindex!(a::Logged, x, I...) = (a.data[I...] = x)
Base.similar(a::Logged, ::Type{T}, dims::Dims) where {T} = Logged(zeros(T, dims))
a = Logged([1 2; 3 4])
p(a, a[:, 1], typeof(copy(a)), typeof(map(sqrt, a)), typeof(a .+ 1), typeof(reverse(a)), typeof(vcat(a, a)))
p(a * a, a', sum(a; dims = 1), typeof(similar(a, 3)), [a a], view(a, 2, :), vec(a), collect(eachrow(a))[2], zero(a))
a .= a .* 2
a[1, :] .+= 1
p(a, sort!(vec(a); rev = true), a, a == [8 5; 6 3], findmax(a), cumsum(a; dims = 2), rotl90(a))

struct Ring{T} <: AbstractVector{T}
    items::Vector{T}
end
Base.size(r::Ring) = size(r.items)
Base.getindex(r::Ring, i::Integer) = r.items[mod1(i, length(r))]
Base.setindex!(r::Ring, x, i::Integer) = (r.items[mod1(i, length(r))] = x)
Base.resize!(r::Ring, n::Integer) = (resize!(r.items, n); r)
r = Ring([1, 2, 3])
p(r[0], r[7], r[2:3], thrown(() -> r[2:5]), r[end], first(r), [x for x in r], r .* r', Tuple(r), extrema(r))
p(push!(r, 4), append!(r, [5]), reverse!(r), filter(isodd, r), circshift(r, 1), copy!(r, 1:2))

struct Vec3 <: AbstractVector{Float64}
    x::Float64
    y::Float64
    z::Float64
end
Base.size(::Vec3) = (3,)
Base.getindex(v::Vec3, i::Int) = getfield(v, i)
Base.:+(a::Vec3, b::Vec3) = Vec3(a.x + b.x, a.y + b.y, a.z + b.z)
Base.:*(k::Real, v::Vec3) = Vec3(k * v.x, k * v.y, k * v.z)
u = Vec3(1, 2, 3)
p(typeof(u + u), typeof(2u), typeof(u - u), u / 2, u' * u, sum([u, u]), [u, u], hcat(u, u), Vec3(u...) == u)
p(thrown(() -> u[1] = 0), thrown(() -> u .= 0), u ≈ [1, 2, 3], maximum(abs, u), Dict(u => 1)[[1, 2, 3]])

struct Identity <: AbstractMatrix{Bool}
    n::Int
end
Base.size(m::Identity) = (m.n, m.n)
Base.getindex(m::Identity, I::Vararg{Int,2}) = I[1] == I[2]
Base.show(io::IO, m::Identity) = print(io, "I", m.n)
p(Identity(2), [1 2; 3 4] - 2Identity(2), Identity(2) * [5, 6], Identity(2)^3, count(Identity(3)), [1 2; 3 4][Identity(2)])
display(Identity(2))

struct Sizeless <: AbstractVector{Int} end
struct Unreadable <: AbstractVector{Int} end
Base.size(::Unreadable) = (1,)
p(thrown(() -> length(Sizeless())), thrown(() -> Unreadable()[1]), thrown(() -> collect(Unreadable())))
