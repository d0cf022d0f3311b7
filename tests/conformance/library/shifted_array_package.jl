# What a package of arrays with shifted indices extends, and expects the library to call.
const Axis = Union{Integer,AbstractUnitRange}

struct Shifted{T,N} <: AbstractArray{T,N}
    cells::Array{T,N}
    before::NTuple{N,Int}
end
Base.size(a::Shifted) = size(a.cells)
Base.axes(a::Shifted) = map((n, k) -> Base.IdentityUnitRange(k+1:k+n), size(a), a.before)
Base.getindex(a::Shifted{T,N}, i::Vararg{Int,N}) where {T,N} = a.cells[(i .- a.before)...]
Base.setindex!(a::Shifted{T,N}, x, i::Vararg{Int,N}) where {T,N} = a.cells[(i .- a.before)...] = x

extent(axis) = axis isa AbstractUnitRange ? length(axis) : axis
before(axis) = axis isa AbstractUnitRange ? first(axis) - 1 : 0
Base.similar(::AbstractArray, ::Type{T}, shape::Tuple{Axis,Vararg{Axis}}) where {T} =
    Shifted(Array{T}(undef, map(extent, shape)), map(before, shape))
Base.similar(::Type{A}, shape::Tuple{Axis,Vararg{Axis}}) where {A<:AbstractArray} =
    similar([], eltype(A), shape)
Base.reshape(a::AbstractArray, shape::Tuple{Vararg{Union{Axis,Colon}}}) =
    Shifted(reshape(collect(a), map(extent, shape)), map(before, shape))
Base.reshape(a::Shifted, dims::Dims) = (print("own reshape: "); reshape(a.cells, dims))
Base.maximum(f, a::Shifted) = maximum(f, a.cells)  # with no keywords

describe(a) = println(map(UnitRange, axes(a)), " ", vec(collect(a)))
foreach(describe, (zeros(Int, 0:1), ones(-1:0, 2), fill('x', 3:3), trues(0:1), falses(2, 5:5)))
grid = reshape([3, 1, 2, 8, 7, 9], (0:2, 5:6))
describe(grid)
describe(reshape(grid, 2, :))
describe(vec(grid))
describe(reshape(1:4, 0:1, 2))
println(grid ≈ grid .+ 1e-12)
describe(reshape(grid, Val(3)))
describe(mapslices(argmax, grid; dims = 1))
describe(mapslices(sort, grid; dims = 1))
describe(AbstractArray{Float64}(grid))
println(summary(view(grid, :, 5)))

# An index of one's own is given the axes that are left.
struct Ends end
Base.to_indices(a, ranges, indices::Tuple{Ends,Vararg{Any}}) =
    ([first(ranges[1]), last(ranges[1])], to_indices(a, Base.tail(ranges), Base.tail(indices))...)
println(grid[Ends(), 6], [1 2 3; 4 5 6][2, Ends()], to_indices(grid, axes(grid), (1, :)))

# A range whose indices start at 0.
struct FromZero <: AbstractRange{Int} end
Base.length(::FromZero) = 5
Base.step(::FromZero) = 10
Base.axes(::FromZero) = (Base.IdentityUnitRange(0:4),)
Base.getindex(::FromZero, i::Int) = 10i
println(FromZero()[1:3], " ", UnitRange(1.0, 9.0)[1:2:5], " ", (2:4)[:])

println(convert(AbstractUnitRange{Int8}, Base.OneTo(3)) === Base.OneTo(Int8(3)), " ",
        convert(Base.OneTo{Int}, 1:2), " ", OrdinalRange{Int8,Int8}(1:2:5) === Int8(1):Int8(2):Int8(5),
        " ", convert(Tuple{Vararg{AbstractUnitRange{Int}}}, CartesianIndices((2:3, 4))))
