# Set, which is a dictionary with no values, and what any set can do.

export AbstractSet, Set

"`AbstractSet{T}` is the supertype of collections of distinct elements of type `T`."
abstract type AbstractSet{T} end

"`Set(itr)` or `Set{T}()` holds distinct elements, matched by `isequal`, in no particular order."
struct Set{T} <: AbstractSet{T}
    dict::Dict{T,Nothing}
    Set{T}() where {T} = new{T}(Dict{T,Nothing}())
end

Set{T}(itr) where {T} = union!(Set{T}(), itr)
Set() = Set{Any}()

function Set(itr)
    items = with_known_eltype(itr)
    return Set{eltype(items)}(items)
end

convert(::Type{T}, s::AbstractSet) where {T<:AbstractSet} = s isa T ? s : T(s)

eltype(::Type{<:AbstractSet{T}}) where {T} = @isdefined(T) ? T : Any
isempty(s::AbstractSet) = length(s) == 0
empty(s::AbstractSet, ::Type{T} = eltype(s)) where {T} = Set{T}()
copy(s::AbstractSet) = union!(empty(s), s)
copy!(to::AbstractSet, from::AbstractSet) = to === from ? to : union!(empty!(to), from)
sizehint!(s::AbstractSet, _) = s

length(s::Set) = length(s.dict)
in(x, s::Set) = haskey(s.dict, x)
copy(s::Set) = new_struct(typeof(s), copy(s.dict))
push!(s::Set, x) = (s.dict[x] = nothing; s)
delete!(s::Set, x) = (delete!(s.dict, x); s)
empty!(s::Set) = (empty!(s.dict); s)
sizehint!(s::Set, n::Integer) = (sizehint!(s.dict, n); s)

@inline function iterate(s::Set, state = Start())
    next = iterate_from(s.dict, state)
    return next === nothing ? nothing : (next[1].first, next[2])
end

function pop!(s::Set)
    isempty(s) && throw(ArgumentError("set must be non-empty"))
    return pop!(s.dict).first
end

function pop!(s::Set, x, default)
    stored = getkey(s.dict, x, Absent())
    stored isa Absent && return default
    delete!(s, x)
    return stored
end

function pop!(s::AbstractSet, x)
    stored = pop!(s, x, Absent())
    stored isa Absent && throw(KeyError(x))
    return stored
end

export in!

"`in!(x, s)` says whether `x` was in the set `s`, and adds it if not."
function in!(x, s::AbstractSet)
    x in s && return true
    push!(s, x)
    return false
end

map(f, ::AbstractSet) = error("map is not defined on sets")
filter(f::F, s::AbstractSet) where {F} = union!(empty(s), Filter(f, s))
filter!(f::F, s::AbstractSet) where {F} = setdiff!(s, collect(Filter(x -> !f(x), s)))
