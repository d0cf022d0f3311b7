# Nothing that was worked out in one world is taken for true in another.
stop(x) = throw(ErrorException("not yet"))
f(x) = stop(x + 1)
println(eltype(map(f, Int[])))
stop(x) = x
println(eltype(map(f, Int[])))

action = error
g(x) = (y = x + 1; action(y); y)
println(eltype(map(g, Int[])))

# A generator runs in the world of its definition, however much has been redefined since.
helper() = 1
const FACTOR = 10
@generated gen(x) = helper() * FACTOR
for i in 2:40
    @eval helper() = $i
    @eval const FACTOR = $(10i)
    @eval helper() * FACTOR
end
GC.gc()
println(gen(0), " ", gen(0.5), " ", helper())

# Top-level code sees at once what a call spelled `include` has defined.
function file_defining(name)
    path = joinpath(mktempdir(), "part.jl")
    write(path, "$name() = \"$name\"\n")
    return path
end
if true
    include(file_defining("in_if"))
    println(in_if())
end
for _ in 1:1
    include(file_defining("in_loop"))
    println(in_loop())
end

# The items of a constant are constants too.
struct Extent{S} end
dims(::Type{T}) where {T<:Tuple} = (T.parameters...,)
Base.@pure pure_dims(::Type{T}) where {T<:Tuple} = (T.parameters...,)
extent(::Type{T}) where {T<:Tuple} = Extent{pure_dims(T)}()
using Test
println(@inferred extent(Tuple{2,3}))
println(dims(Tuple{Int,:a}))
