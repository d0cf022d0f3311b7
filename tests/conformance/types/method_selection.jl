# Choosing between methods when neither signature includes the other, and unbound static parameters.
attempt(f, args...) = try f(args...) catch e; nameof(typeof(e)) end
rank(::Vector) = "vector"
rank(::Array{Int}) = "ints"
rank(::AbstractVector{Float64}) = "floats"
println(rank([1]), " ", rank([1.0]), " ", rank([1 2]))
listed(::Union{Int,String}) = "listed"
listed(::Integer) = "integer"
println(listed(1), " ", listed(true))
pair(::T, ::T) where {T} = "same"
pair(::Real, ::Real) = "reals"
pair(::String, ::Any) = "string first"
println(pair(1, 1), " ", pair(:a, :b), " ", attempt(pair, "a", "b"))
at(::Array{T,N}, ::Vararg{Int,N}) where {T,N} = "cartesian"
at(::Array, ::Int) = "linear"
println(at([1], 1), " ", at([1 2], 1), " ", at([1 2], 1, 1))
many(::Int...) = "ints"
many(::Any) = "one"
many(::Symbol, ::Any...) = "symbol first"
println(many(1), " ", many(1.0), " ", many(:a))
kind(::Type{<:Real}) = "real type"
kind(::DataType) = "data type"
println(kind(Int), " ", kind(String))
unused(::Float64) where {T} = "float"
unused(::Number) = "number"
skipped(::Vector{S}, ::Int) where {T,S} = S
println(unused(1.0), " ", unused(1), " ", skipped([:a], 1))
present(::Type{Union{T,Nothing}}) where {T} = T
below(::Type{<:T}) where {T} = T
element(::Type{<:AbstractArray{T}}) where {T} = T
println(present(Union{Real,Nothing}), " ", attempt(present, Nothing), " ", present(Any))
println(below(Int), " ", attempt(below, Real), " ", element(Vector{Real}))
kindof(x) = typeof(x)
println(kindof(Tuple{Union{Int,String}}), " ", kindof(Union{Tuple{Int},Tuple{String}}))
