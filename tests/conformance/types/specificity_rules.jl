# One example of each rule in runtime/types/specificity.c, and which side it favours.
function rank(A, B)
    winner = Base.morespecific(A, B) ? "first" : Base.morespecific(B, A) ? "second" : "neither"
    println(winner)
end

rank(Tuple{Int,Any}, Tuple{Any,Int})
rank(Tuple{Vector,Int}, Tuple{AbstractVector{Int},Int})
rank(Tuple{T,T} where {T}, Tuple{Any,Vararg{Any}})
rank(Tuple{Int,Vararg{Any}}, Tuple{Any,Any})
rank(Tuple{Any,Any}, Tuple{T,Vararg{T}} where {T})
rank(Tuple{Int,Vararg{String}}, Tuple{Real,Vararg{Symbol}})
rank(Tuple{Type{Union{}},Any}, Tuple{Type{<:Real},Int})
rank(Vector, Array{Int})
rank(Dict{T,T} where {T<:Real}, Dict{Int})
rank(Dict{Int}, Dict{<:Real,<:Real})
rank(Type{<:Real}, DataType)
rank(Tuple{Matrix,Int,Int}, Tuple{Array{T,N},Vararg{Int,N}} where {T,N})
rank(Tuple{Array{T,N},Vararg{Int,N}} where {T,N}, Tuple{Array,Int,Int})
rank(Union{Int,String}, Real)
rank(Int, Union{Real,String})
rank(Vector, Union{AbstractVector{Int},String})
