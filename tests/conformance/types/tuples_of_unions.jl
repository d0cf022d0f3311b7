# A tuple with unions in it fits a type if each of its pieces does.
struct Box{T} end
const U = Union{Int,String}
const Boxes = Union{Box{Int},Box{Bool}}
println(Tuple{U,U} <: Union{Tuple{U,Int},Tuple{U,String}})
println(Tuple{U,U} <: Union{Tuple{Int,U},Tuple{U,Int}})
println(Tuple{Tuple{U,U},Int} <: Union{Tuple{Tuple{U,Int},Int},Tuple{Tuple{U,String},Real}})
println(Tuple{U,Real} <: Union{Tuple{U,Int},Tuple{U,Bool}})
println(Tuple{Boxes,Boxes} <: (Tuple{Box{T},Box{S}} where {T,S}))
println(Tuple{Boxes,Boxes} <: (Tuple{Box{T},Box{T}} where {T}))
println(Tuple{Boxes,Box{Int},Box{Int}} <: (Tuple{Box{T},Box{S},Box{S}} where {T,S}))
println(Tuple{Boxes,Box{Int}} <: (Tuple{Box{T},Box{S}} where {T,S<:T}))

# The failure of a later element sends the search back to the choice that caused it.
later(::Union{T,Box{T}}, ::Union{S,Box{S}}, ::Box{T}) where {T,S} = T
println(later(Box{Int}(), 1, Box{Int}()), " ", later(Box{Int}(), 1, Box{Box{Int}}()))
two_types(::Union{T,S}...) where {T,S} = true
println(applicable(two_types, 1, "a", 2, "b"), " ", applicable(two_types, 1, "a", 2, 'c'))

# S is not diagonal, though its only invariant use is in a member that T makes needless.
println((Tuple{Union{T,Pair{Any,Int}},Vararg{Tuple{S,Tuple{S}}}} where {T,S>:T}) <:
        (Tuple{Union{T,Pair{Bool,S}},Vararg{Tuple{S,Tuple{S}}}} where {T,S>:Int}))

# Box{S} is one concrete type for each S.
for Left in (Tuple{Vararg{Box{S}}} where {S}, NTuple{3,Tuple{Box{S}}} where {S})
    print(Left <: (Tuple{Vararg{Union{T,V}}} where {T,V}), " ")
    println(Left <: (Tuple{Vararg{T}} where {T}))
end

# A union keeps a member that is the lower bound of another: it spares a use of the variable.
const Spare = Tuple{Vararg{Union{T,Int}}} where {T>:Int}
println(Spare, " ", Tuple{Int,Bool} <: Spare, " ", Spare <: (Tuple{Vararg{T}} where {T>:Int}))
println(Box{Union{T,Int}} where {T>:Real}, " ", Box{Union{T,S}} where {T,S>:T})
println(Box{Union{T,S}} where {T>:Int,S<:Int})
println(Spare <: (Tuple{Vararg{Union{T,String}}} where {T>:Int}))
