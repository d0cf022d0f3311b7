# Names that Julia neither exports nor documents, but on which packages rely. The files of this
# folder give each a meaning of its own in Vitro. These are about collections.

# Whether values of the type can be iterated.
isiterable(@nospecialize(T)) = has_method(Tuple{typeof(iterate),T})

# A new, empty collection of the same kind that can grow.
emptymutable(itr, ::Type{T} = eltype(itr)) where {T} = Vector{T}()
emptymutable(::AbstractSet{K}, ::Type{T} = K) where {K,T} = Set{T}()
emptymutable(::BitSet, ::Type{Int} = Int) = BitSet()

# A copy that can be changed.
copymutable(itr) = collect(itr)
copymutable(a::AbstractArray) = copyto!(similar(a), a)
copymutable(s::AbstractSet) = union!(emptymutable(s), s)

# The element type that collecting `itr` is expected to give.
macro default_eltype(itr)
    return :(inferred_eltype($(esc(itr))))
end

# The elements of `itr` in a collection like the empty `model`, of the least type that holds them.
function grow_to!(model, itr)
    next = iterate(itr)
    next === nothing && return model
    return grow_from!(empty_for(model, Union{}, next[1]), itr, next)
end

function grow_from!(collection, itr, next)
    while next !== nothing
        item, state = next
        if !fits_in(collection, item)
            wider = empty_for(collection, eltype(collection), item)
            return grow_from!(fold_left(identity, pushed!, collection, wider), itr, next)
        end
        pushed!(collection, item)
        next = iterate(itr, state)
    end
    return collection
end

fits_in(collection, item) = item isa eltype(collection)
fits_in(::AbstractDict{K,V}, (key, value)) where {K,V} = key isa K && value isa V

pushed!(collection, item) = (push!(collection, item); collection)
pushed!(d::AbstractDict, (key, value)) = (d[key] = value; d)

# An empty collection like `model`, for elements of type `T` and for `item`.
empty_for(model, ::Type{T}, item) where {T} = empty(model, promote_typejoin(T, typeof(item)))

function empty_for(model::AbstractDict, ::Type{T}, (key, value)) where {T}
    T === Union{} && return empty(model, typeof(key), typeof(value))
    return empty(model, promote_typejoin(keytype(model), typeof(key)),
                 promote_typejoin(valtype(model), typeof(value)))
end

# A dictionary of `entries`, whose declared type is `E`. `type_for(K, V)` gives its type.
function dict_with_eltype(type_for::F, entries, ::Type{E}) where {F,E}
    R = entries isa Generator ? inferred_eltype(entries) : E
    if is_entry_type(R) && (R === E || isconcretetype(R))
        return type_for(fieldtype(R, 1), fieldtype(R, 2))(entries)
    end
    isiterable(typeof(entries)) && !(R !== Union{} && R <: Union{Number,Symbol,AbstractChar}) ||
        throw(not_entries_error())
    return grow_to!(type_for(Any, Any)(), entries)
end

# `filter!` for a dictionary that allows deletion while it is being iterated.
function filter_in_one_pass!(f::F, d::AbstractDict) where {F}
    for entry in d
        f(entry) || delete!(d, entry.first)
    end
    return d
end

# The same for a set.
function unsafe_filter!(f::F, s::AbstractSet) where {F}
    for x in s
        f(x) || delete!(s, x)
    end
    return s
end

# A default for `get` that no program stores.
const secret_table_token = Symbol("#no value#")

# The size of a hash table with room for `n`: a power of two, and at least 16.
_tablesz(n::T) where {T<:Integer} = n <= 16 ? T(16) : one(T) << top_set_bit(n - one(T))

# Forgets an element, so that the collector can free it.
function _unsetindex!(a::Array{T}, i::Int) where {T}
    checkbounds(a, i)
    isbitstype(T) || isbitsunion(T) || buffer_clear!(getfield(a, :data), i, 1)
    return a
end

findnextnot(bits::AbstractArray{Bool}, start) = findnext(!, bits, start)
findprevnot(bits::AbstractArray{Bool}, start) = findprev(!, bits, start)

# `map`, as a `Vector{Any}`.
mapany(f, itr) = Any[f(x) for x in itr]

# A copy of `a` whose types can hold the entries of the others too.
_typeddict(a::AbstractDict, others::AbstractDict...) = copy_for_merge(a, others)

const AnyDict = Dict{Any,Any}

# `collect`, into an array of the same kind as `model`.
collect_similar(model::AbstractArray, itr) = in_kind_of(model, collect(itr))

# Adds room for `count` elements at one end of a vector, or takes it away.
_growend!(v::Vector, count::Integer) = (resize!(v, length(v) + count); nothing)
_deleteend!(v::Vector, count::Integer) = (resize!(v, length(v) - count); nothing)
_growbeg!(v::Vector, count::Integer) = _growat!(v, 1, count)
_deletebeg!(v::Vector, count::Integer) = _deleteat!(v, 1, count)

# The same at position `i`.
_deleteat!(v::Vector, i::Integer, count::Integer) = (deleteat!(v, Int(i):Int(i+count-1)); nothing)

function _growat!(v::Vector, i::Integer, count::Integer)
    count >= 0 || throw(ArgumentError("a vector cannot grow by $count"))
    1 <= i <= length(v) + 1 || throw(BoundsError(v, (i,)))
    open_gap!(v, Int(i), Int(count))
    return nothing
end
