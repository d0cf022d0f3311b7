# Which of two overlapping methods a call prefers, where neither signature includes the other.
choice(f, args...) = print(try f(args...) catch e; e isa MethodError ? "ambiguous" : e end, " ")

abstract type Kind end
struct Keys <: Kind end
struct Table{T} end
struct View{C<:Table,K<:Kind,L<:Kind,M<:Kind,D<:Kind} end
struct Three{A,B,C} end

# Parameters vote.
pick(::Union{View,Table}) = "general"
pick(::View{C,Keys,Keys,Keys,D}) where {C,D} = "keys"
choice(pick, View{Table{Int},Keys,Keys,Keys,Keys}())
vote(::Three{Int,Int}) = "two"
vote(::Three{A,B,Int}) where {A,B} = "one"
choice(vote, Three{Int,Int,Int}())
link(::Three{T,T,Int}) where {T} = "linked"
link(::Three{Int,Int}) = "given"
choice(link, Three{Int,Int,Int}())
bound(::Type{<:Table{Int}}) = "bound"
bound(::Type{Table{T}}) where {T} = "open"
choice(bound, Table{Int})
println()

# A variable says more than Any if it is repeated, at any depth.
shared(::Tuple{Vararg{T}}, ::Vararg{T}) where {T} = "shared"
shared(::Tuple{Any,Vararg{Any}}, ::Any) = "any"
choice(shared, (1,), 1)
nested(::Integer, ::Tuple{Any}) = "integer"
nested(::T, ::Tuple{T}) where {T} = "same"
choice(nested, 1, (1,))
pair(::Tuple{T,T}, rest...) where {T<:Integer} = "same"
pair(::Tuple{Integer,Integer}) = "fixed"
choice(pair, (1, 1))
println()

# A union leads by its best member, and is not led by a type that it lists.
best(::Union{AbstractArray{Int},Array{Float64}}) = "union"
best(::AbstractMatrix) = "matrix"
choice(best, ones(Int, 1, 1))
listed(::AbstractVector, rest...) = "vector"
listed(::AbstractVecOrMat) = "either"
choice(listed, [1])
println()

# A member that another includes still binds its variable.
part(::Union{Rational{T},Real}) where {T} = @isdefined(T) ? T : "none"
choice(part, 1.5), choice(part, 1 // 2)
println()

# `invoke` and `invokelatest` pass keywords on.
scaled(x; by = 1) = x * by
scaled(x::Int; by = 1) = invoke(scaled, Tuple{Any}, x + 1; by)
println(scaled(1; by = 5), " ", invokelatest(scaled, 1.5; by = 2))

# A `where` that only restates a bound hides no variable from the diagonal rule.
const Alike = Tuple{Vararg{Union{Nothing,S} where S<:T}} where {T}
println(Alike, " ", Tuple{Int,String} <: Alike)
const Cut = Tuple{Union{Tuple{T,T},Ref{T}},Tuple{Union{String,T}}} where {T}
println((Tuple{Union{Tuple{T,Bool},Ref{T}},Tuple{Union{String,T}}} where {T}) <: Cut)
println(Ref{Tuple{Vararg{T}} where T>:Real} <: Ref{Tuple})

# A union under a `where` is tried before a bare variable.
rank(::Union{T,AbstractVecOrMat{<:S}}) where {T,S} = @isdefined(T) ? T : "array"
println(rank([1]))
