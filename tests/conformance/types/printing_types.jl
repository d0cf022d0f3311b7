# How types print: `where`, the `<:` shorthand, dropped parameters, tuples, named tuples and unions.
struct Wrap{T} end
struct Two{A,B} end
struct Held{T<:Real,S<:AbstractVector{T}} end
struct Empty end
showall(types...) = foreach(println, types)
showall(Array, Array{Int}, Array{Int,3}, Array{T,3} where T, Array{T,N} where {N,T}, Array{<:Real})
showall(Vector{T} where T<:Real, Vector{<:Real}, Vector{>:Int}, Vector{<:Vector{<:Real}})
showall(Vector{Vector}, Vector{Vector{T}} where T, Vector{<:Vector{T}} where T, AbstractMatrix{Int})
showall(Wrap{S} where S, Wrap{<:Any}, Two{<:Any,Int}, Two{<:Real}, Two{A,B} where {A<:Real,B})
showall(Two{<:Real,S} where S<:Int, Two{T,T} where T<:Vector, Wrap{T} where Int<:T<:Real)
showall(Held, Held{Int}, Held{T,Vector{T}} where T, Tuple{T,S} where {T,S<:T})
showall(Tuple, Tuple{}, NTuple, NTuple{3,Int}, NTuple{4,Int}, NTuple{4}, Tuple{Vararg{Int}})
showall(Tuple{String,Int,Int,Int,Int}, Tuple{Int,Vararg{Int,N}} where N, Vararg{Int,2})
showall(NamedTuple, NamedTuple{(:a,)}, typeof((a = 1, b = "s")), NamedTuple{(:a,),Tuple{Any}})
showall(NamedTuple{(Symbol("a b"),),Tuple{T}} where T, typeof((;)))
showall(Val{:a}, Val{'a'}, Val{(1, 2)}, Val{0x01}, Val{nothing}, Ptr{Cvoid}, Base.OneTo{Int})
showall(Complex{Float64}, Complex{Int}, BitArray{1}, BitArray{3}, supertype(Vector{Int}))
showall(Union{String,Int,Nothing,Missing,Empty,Wrap,Float64,Symbol,Tuple{Int},Real})
showall(Union{Vector{Int},String}, Union{Vector{Int},Matrix{Int},Nothing}, Union{Vector,Matrix})
showall(Union{Wrap{Symbol},Wrap{Int},Wrap{Empty}}, Union{T,Nothing} where T, Union{})
showall(TypeVar(:T), TypeVar(:T, Real), TypeVar(:T, Int, Any), Vector.body, Complex.body)
let a = TypeVar(:T), b = TypeVar(:T)
    println(UnionAll(a, UnionAll(b, Tuple{a,b})))
end
foreach(display, (Vector{Int}, Vector, Int, ComplexF64, typeof(sin)))
