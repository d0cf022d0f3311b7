# A type whose parameters are known only at run time need not be a subtype of its family.
const Twice{T} = Tuple{T,T}
const MaybeTwice{T} = Union{Nothing,Tuple{T,T}}

is_uniform(::Type{<:NTuple}) = true
is_uniform(::Type) = false

uniform(n) = (NTuple{n,Real} <: NTuple, is_uniform(NTuple{n,Real}), is_uniform(NTuple{n,Int}))
twice(types) = (Twice{types[1]} <: Twice, MaybeTwice{types[1]} <: MaybeTwice)
bounded(types) = Vector{<:Vector{<:types[1]}}

for _ in 1:3
    println(uniform(3), twice(Any[Real]), twice(Any[Int]), bounded(Any[Real]) == bounded(Any[Real]))
end
