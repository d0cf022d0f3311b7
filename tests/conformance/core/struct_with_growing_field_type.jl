# A field's type may be a larger instance of the struct's own type.
struct Nest{T}
    item::T
    deeper::Nest{Tuple{T,T}}
    Nest(item::T) where {T} = new{T}(item)
    Nest(item::T, deeper) where {T} = new{T}(item, deeper)
end

mutable struct Chain{T}
    next::Chain{Vector{T}}
    Chain{T}() where {T} = new{T}()
end

nest = Nest(1, Nest((2, 3)))
println(nest.deeper.item, " ", isdefined(nest.deeper, :deeper), " ", sizeof(nest))

chain = Chain{Int}()
chain.next = Chain{Vector{Int}}()
println(chain)
