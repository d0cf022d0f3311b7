# A type with a free variable has no Type{T} to dispatch on, yet can be given to a generated method.
@generated is_int(x) = x === Type{Int}
println(is_int(Vector.body))

# The body made for that call must not serve for others that are only known to pass a DataType.
through(types::Vector{DataType}, i) = is_int(types[i])
println([through(DataType[Vector.body, Int], i) for i in 1:2])
