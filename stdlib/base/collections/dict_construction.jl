# Building a `Dict` or `IdDict` from entries, and choosing its key and value types.

Dict{K,V}(entries) where {K,V} = store_all!(Dict{K,V}(), entries)
Dict{K,V}(entries::Pair...) where {K,V} = store_all!(Dict{K,V}(), entries)
IdDict{K,V}(entries) where {K,V} = store_all!(IdDict{K,V}(), entries)
IdDict{K,V}(entries::Pair...) where {K,V} = store_all!(IdDict{K,V}(), entries)

Dict() = Dict{Any,Any}()
Dict(entries) = table_of(Dict, entries)
Dict(entries::Pair...) = table_of(Dict, entries)
IdDict() = IdDict{Any,Any}()
IdDict(entries) = table_of(IdDict, entries)
IdDict(entries::Pair...) = table_of(IdDict, entries)

function convert(::Type{T}, d::AbstractDict) where {T<:AbstractDict}
    d isa T && return d
    converted = T(d)
    length(converted) == length(d) || error("key collision during dictionary conversion")
    return converted
end

function store_all!(d::HashTable, entries)
    entries isa HashTable && sizehint!(d, length(entries))
    for (key, value) in entries
        d[key] = value
    end
    return d
end

# A `Table` of `entries`, with the key and value types that they declare, or else that they have.
function table_of(::Type{Table}, entries) where {Table}
    E = entries isa Generator ? Any : eltype(entries)
    if is_entry_type(E)
        return store_all!(Table{fieldtype(E, 1),fieldtype(E, 2)}(), entries)
    end
    next = iterate(entries)
    if next === nothing
        R = inferred_eltype(entries)
        return is_entry_type(R) ? Table{fieldtype(R, 1),fieldtype(R, 2)}() : Table{Any,Any}()
    end
    entry = next[1]
    entry isa Union{Number,Symbol,AbstractChar} && throw(not_entries_error())
    key, value = entry
    return store_widening!(Table{typeof(key),typeof(value)}(), key, value, entries, next[2])
end

not_entries_error() =
    ArgumentError("AbstractDict(kv): kv needs to be an iterator of 2-tuples or pairs")

is_entry_type(::Type{E}) where {E} = E isa DataType && E <: Union{Pair,Tuple{Any,Any}}

function store_widening!(d::HashTable{K,V}, key, value, entries, state) where {K,V}
    while true
        if !(key isa K && value isa V)
            wider = empty(d, promote_typejoin(K, typeof(key)), promote_typejoin(V, typeof(value)))
            return store_widening!(store_all!(wider, d), key, value, entries, state)
        end
        d[key] = value
        next = iterate(entries, state)
        next === nothing && return d
        (key, value), state = next
    end
end
