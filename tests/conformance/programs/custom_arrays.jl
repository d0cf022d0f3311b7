# A vector centred on zero, a vector that keeps its unit, and a string type.
struct Centered{T} <: AbstractVector{T}
    data::Vector{T}
end
radius(c::Centered) = length(c.data) ÷ 2
Base.size(c::Centered) = size(c.data)
Base.axes(c::Centered) = (Base.IdentityUnitRange(-radius(c):radius(c)),)
Base.getindex(c::Centered, i::Int) = c.data[i+radius(c)+1]
Base.setindex!(c::Centered, v, i::Int) = (c.data[i+radius(c)+1] = v)

kernel = Centered([1, 4, 6, 4, 1])
println(firstindex(kernel), " ", lastindex(kernel), " ", kernel[0], " ", kernel[begin], " ", sum(kernel))
println(argmax(kernel), " ", findfirst(==(4), kernel), " ", checkbounds(Bool, kernel, 3))
smooth(x, k) = [sum(w * x[clamp(i + j, 1, end)] for (j, w) in pairs(k)) / sum(k) for i in eachindex(x)]
println(smooth([0, 0, 16, 0, 0, 32], kernel))

struct Measured{T,N} <: AbstractArray{T,N}
    data::Array{T,N}
    unit::Symbol
end
Base.size(m::Measured) = size(m.data)
Base.getindex(m::Measured{T,N}, I::Vararg{Int,N}) where {T,N} = m.data[I...]
Base.setindex!(m::Measured{T,N}, v, I::Vararg{Int,N}) where {T,N} = m.data[I...] = v
Base.similar(m::Measured, ::Type{S}, dims::Dims) where {S} = Measured(Array{S}(undef, dims), m.unit)
Base.showarg(io::IO, m::Measured, toplevel) = print(io, "Measured in ", m.unit)
Base.BroadcastStyle(::Type{<:Measured}) = Broadcast.ArrayStyle{Measured}()
function Base.similar(bc::Broadcast.Broadcasted{Broadcast.ArrayStyle{Measured}}, ::Type{T}) where {T}
    m = first(a for a in Broadcast.flatten(bc).args if a isa Measured)
    Measured(similar(Array{T}, axes(bc)), m.unit)
end

m = Measured([1.0 2.0 3.0; 4.0 5.0 6.0], :kg)
display(2 .* m .+ [10, 20])
display(m[:, 2:3])
println(m[m .> 2.5], " ", sum(m; dims=1), " ", map(sqrt, m).unit, " ", m * [1, 1, 1], " ", copy(m) == m)

struct DNA <: AbstractString
    codes::Vector{UInt8}
end
DNA(s::String) = DNA([UInt8(findfirst(c, "ACGT") - 1) for c in s])
Base.ncodeunits(d::DNA) = length(d.codes)
Base.codeunit(::DNA) = UInt8
Base.codeunit(d::DNA, i::Integer) = UInt8("ACGT"[d.codes[i]+1])
Base.isvalid(d::DNA, i::Integer) = 1 <= i <= ncodeunits(d)
Base.iterate(d::DNA, i::Int=1) = i > ncodeunits(d) ? nothing : (Char(codeunit(d, i)), i + 1)

d = DNA("GATTACAGAT")
println(d, " ", length(d), " ", d[2], " ", d[3:6], " ", repr(d), " ", d == "GATTACAGAT")
println(lowercase(d), " ", count(==('A'), d), " ", findfirst("ACA", d))
println(startswith(d, "GAT"), " ", split(d, 'A'), " ", d * "!", " ", replace(d, 'T' => 'U'), " ", lpad(d, 12))

struct Evens <: AbstractRange{Int}
    n::Int
end
Base.first(::Evens) = 2
Base.step(::Evens) = 2
Base.last(e::Evens) = 2e.n
Base.length(e::Evens) = e.n
Base.getindex(e::Evens, i::Int) = 2i
Base.iterate(e::Evens, i=1) = i > e.n ? nothing : (2i, i + 1)
println(collect(Evens(4)), " ", sum(Evens(10)), " ", 6 in Evens(5), " ", collect(10:10:80)[Evens(3)])
