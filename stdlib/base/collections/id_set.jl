# IdSet, which is to `IdDict` as `Set` is to `Dict`.

export IdSet

"`IdSet{T}([items])` is like `Set`, but matches elements with `===`."
struct IdSet{T} <: AbstractSet{T}
    dict::IdDict{T,Nothing}

    IdSet{T}() where {T} = new{T}(IdDict{T,Nothing}())
end

IdSet{T}(items) where {T} = union!(IdSet{T}(), items)
IdSet() = IdSet{Any}()

length(s::IdSet) = length(s.dict)
in(x, s::IdSet) = haskey(s.dict, x)
empty(s::IdSet, ::Type{T} = eltype(s)) where {T} = IdSet{T}()
push!(s::IdSet, x) = (s.dict[x] = nothing; s)
delete!(s::IdSet, x) = (delete!(s.dict, x); s)
empty!(s::IdSet) = (empty!(s.dict); s)
sizehint!(s::IdSet, n::Integer) = (sizehint!(s.dict, n); s)
iterate(s::IdSet, state...) = iterate(keys(s.dict), state...)
pop!(s::IdSet) = isempty(s) ? throw(ArgumentError("set must be non-empty")) : pop!(s.dict).first
pop!(s::IdSet, x, default) = x in s ? (delete!(s, x); x) : default
show(io::IO, s::IdSet) = (print(io, typeof(s), '('); show_vector(io, collect(s)); print(io, ')'))
