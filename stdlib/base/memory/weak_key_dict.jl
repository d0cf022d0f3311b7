# A dictionary that does not keep its keys alive.

export WeakKeyDict

"A dictionary whose keys are mutable objects. An entry goes when nothing else refers to its key."
mutable struct WeakKeyDict{K,V} <: AbstractDict{K,V}
    table::Dict{WeakRef,V}
    swept_at::Int  # the count of deaths when dead keys were last removed
    WeakKeyDict{K,V}() where {K,V} = new{K,V}(Dict{WeakRef,V}(), weak_deaths())
end

function WeakKeyDict{K,V}(pairs) where {K,V}
    d = WeakKeyDict{K,V}()
    for (key, value) in pairs
        d[key] = value
    end
    return d
end
WeakKeyDict{K,V}(pairs::Pair...) where {K,V} = WeakKeyDict{K,V}(pairs)
WeakKeyDict() = WeakKeyDict{Any,Any}()
WeakKeyDict(pairs::Pair...) = WeakKeyDict(pairs)
WeakKeyDict(pairs) = WeakKeyDict(Dict(pairs))
WeakKeyDict(d::AbstractDict{K,V}) where {K,V} = WeakKeyDict{K,V}(d)

weak_deaths() = ccall(:vitrolib_weak_deaths, Int, ())

# The table, without the keys that have died. Those no longer hash as they did, so it is made anew.
function live_table(d::WeakKeyDict)
    d.swept_at == weak_deaths() && return d.table
    d.swept_at = weak_deaths()
    any(key -> key.value === nothing, keys(d.table)) || return d.table
    d.table = typeof(d.table)(pair for pair in d.table if pair.first.value !== nothing)
    return d.table
end

function setindex!(d::WeakKeyDict{K}, value, key) where {K}
    key isa K || throw(ArgumentError("$(repr(key)) is not a valid key for type $K"))
    check_finalizable(key)
    table = live_table(d)
    delete!(table, key)  # the new key takes the place of an equal one
    table[WeakRef(key)] = value
    return d
end

get(d::WeakKeyDict, key, default) = key === nothing ? default : get(d.table, key, default)
haskey(d::WeakKeyDict, key) = key !== nothing && haskey(d.table, key)
getindex(d::WeakKeyDict, key) = haskey(d, key) ? d.table[key] : throw(KeyError(key))
get(f::Callable, d::WeakKeyDict, key) = haskey(d, key) ? d[key] : f()
get!(f::Callable, d::WeakKeyDict, key) = (haskey(d, key) || (d[key] = f()); d[key])
get!(d::WeakKeyDict, key, default) = get!(Returns(default), d, key)
getkey(d::WeakKeyDict, key, default) =
    haskey(d, key) ? getkey(d.table, key, nothing).value : default
pop!(d::WeakKeyDict, key, default...) = pop!(live_table(d), key, default...)
delete!(d::WeakKeyDict, key) = (delete!(live_table(d), key); d)
empty!(d::WeakKeyDict) = (empty!(d.table); d)
empty(::WeakKeyDict, ::Type{K}, ::Type{V}) where {K,V} = WeakKeyDict{K,V}()
copy(d::WeakKeyDict) = WeakKeyDict(d)
length(d::WeakKeyDict) = length(live_table(d))
IteratorSize(::Type{<:WeakKeyDict}) = SizeUnknown()

# The state holds the keys, so none can die on the way.
function iterate(d::WeakKeyDict{K,V}) where {K,V}
    entries = Pair{K,V}[]
    for (weak, value) in live_table(d)
        key = weak.value
        key === nothing || push!(entries, Pair{K,V}(key, value))
    end
    return iterate(d, (entries, 1))
end

iterate(::WeakKeyDict, (entries, i)::Tuple) =
    i > length(entries) ? nothing : (entries[i], (entries, i + 1))
