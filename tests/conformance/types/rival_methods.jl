# Rival Varargs, variables that tie arguments together, and specificity that is not transitive.
attempt(f, args...) = try f(args...) catch e; nameof(typeof(e)) end
struct Two{A,B} end

tied(::T, ::T...) where {T} = "same"
tied(::Any, ::Any) = "any two"
println(tied(1, 2), " ", tied(1, "a"))
optional(::Union{T,Nothing}...) where {T} = "optional"
optional(::Any, ::Any) = "any two"
println(optional(1, nothing), " ", optional(1, "a"))
blocked(::Union{T,Nothing}, ::Any) where {T} = "optional"
blocked(::Any, ::Int, ::Any...) = "int second"
println(attempt(blocked, 1, 1))

listed(::Int, ::String...) = "int"
listed(::Union{Int,Float64}...) = "numbers"
invariant(::Vector{Int}...) = "ints"
invariant(::Vector{Any}...) = "anything"
linked(::T, ::Vector{T}...) where {T<:Real} = "vectors"
linked(::Real, ::String...) = "strings"
println(attempt(listed, 1), " ", attempt(invariant), " ", linked(1))

nullable(::Type{>:Nothing}, ::Any...) = "nullable"
nullable(::Type) = "type"
println(attempt(nullable, Any), " ", nullable(Any, 1), " ", nullable(Int))
square(::Two{T,T}) where {T<:Real} = "same"
square(::Two{Int}) = "int first"
println(square(Two{Int,Int}()), " ", square(Two{Int,Bool}()))
scalar(::Array{T,N}, ::Vararg{Int,N}) where {T,N} = "indexed"
scalar(::Array) = "whole"
println(scalar(fill(1)), " ", scalar([1], 1))

# The first beats the second, which beats the third, but the first does not beat the third.
chain(::Union{Int,String}, ::Real...) = 1
chain(::Real) = 2
chain(::Any, ::Integer...) = 3
chained(xs) = map(x -> attempt(chain, x), xs)
println(attempt(chain, 1), " ", chained(Any[1, 1.0, :a]), " ", chained([1, 2]))
# Here the second takes every call that the other two share.
covered(::Real, ::Union{Nothing,Int}...) = 3
covered(::Int, ::Union{Float64,Int}...) = 2
covered(::Int, ::Union{Float64,Int}) = 1
println(covered(1, 1))

# A variable that only bounds another is settled by a concrete type alone.
bound(::Vector{<:T}) where {T<:Real} = T
println(bound([1]), " ", attempt(bound, Real[1]))
# A lower bound that is not concrete waives the diagonal rule.
println(Tuple{Int,String} <: (Tuple{S,S} where {T,S>:T}))
println((Tuple{Vector{T},Vector{T}} where {T}) <: (Tuple{S,S} where {S}))
