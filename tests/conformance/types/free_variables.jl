# The body of a `where` has a free variable, and still chooses among methods for `Type{...}`.
family(::Type{<:AbstractArray}) = "array"
family(::Type{<:Pair}) = "pair"
family(::Type) = "other"
kind(::T) where {T} = T
bodies = Any[Vector.body, Pair.body, Pair.body.body, Set.body, Vector{Int}, Int]
println(map(family, bodies), " ", map(kind, bodies))
println(ndims(Matrix.body), " ", Vector.body isa Type{<:AbstractArray}, " ", Vector.body => 1)
println(fieldtypes(Pair.body.body), " ", Set.body in bodies)

# Each call makes a variable of its own.
fresh_variables(n) = [TypeVar(:T) for _ in 1:n]
println(length(unique(objectid, fresh_variables(40))))
