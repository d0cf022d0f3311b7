# What any dictionary can do, given `iterate`, `length`, `get` and `setindex!`.

export AbstractDict, haskey, get, get!, delete!, keytype, valtype

"`AbstractDict{K,V}` is the supertype of maps from keys of type `K` to values of type `V`."
abstract type AbstractDict{K,V} end

# What `get` returns to the library for an absent key: no user's value can be mistaken for it.
struct Absent end

eltype(::Type{<:AbstractDict{K,V}}) where {K,V} = @isdefined(K) && @isdefined(V) ? Pair{K,V} : Pair

"`keytype(d)` is the type of the keys, given a dictionary or its type."
keytype(::Type{<:AbstractDict{K}}) where {K} = K
keytype(d::AbstractDict) = keytype(typeof(d))

"`valtype(d)` is the type of the values, given a dictionary or its type."
valtype(::Type{<:AbstractDict{<:Any,V}}) where {V} = V
valtype(d::AbstractDict) = valtype(typeof(d))

isempty(d::AbstractDict) = length(d) == 0
pairs(d::AbstractDict) = d
empty(d::AbstractDict, ::Type{V} = valtype(d)) where {V} = empty(d, keytype(d), V)
empty(::AbstractDict, ::Type{K}, ::Type{V}) where {K,V} = Dict{K,V}()
copy(d::AbstractDict) = merge!(empty(d), d)
copy!(to::AbstractDict, from::AbstractDict) = to === from ? to : merge!(empty!(to), from)
sizehint!(d::AbstractDict, _) = d

"`haskey(d, key)` is true when `d` has a value for `key`."
haskey(d::AbstractDict, key) = key in keys(d)

function getindex(d::AbstractDict, key)
    value = get(d, key, Absent())
    value isa Absent && throw(KeyError(key))
    return value
end

getindex(d::AbstractDict, a, b, more...) = d[(a, b, more...)]
setindex!(d::AbstractDict, value, a, b, more...) = setindex!(d, value, (a, b, more...))

"""
`get(d, key, default)` is the value for `key`, or `default` if there is none. `get(f, d, key)` calls
`f()` for the default.
"""
function get(default::Callable, d::Union{HashTable,Pairs,EnvDict}, key)
    value = get(d, key, Absent())
    return value isa Absent ? default() : value
end

"`get!(d, key, default)` and `get!(f, d, key)` are like `get`, but also store the default."
get!(d::AbstractDict, key, default) = get!(Returns(default), d, key)

function get!(default::Callable, d::AbstractDict{K,V}, key) where {K,V}
    value = get(d, key, Absent())
    value isa Absent || return value
    made = convert(V, default())
    d[key] = made
    return made
end

push!(d::AbstractDict, p::Pair) = setindex!(d, p.second, p.first)

function in(p::Pair, d::AbstractDict)
    value = get(d, p.first, Absent())
    return value isa Absent ? false : value == p.second
end

in(x, ::AbstractDict) = error(
    "AbstractDict collections only contain Pairs;\n" *
    "Either look for e.g. A=>B instead, or use the `keys` or `values`\n" *
    "function if you are looking for a key or value respectively.",
)

function same_entries(same::F, a::AbstractDict, b::AbstractDict) where {F}
    length(a) == length(b) && (a isa IdDict) == (b isa IdDict) || return false
    return all(a) do (key, value)
        other = get(b, key, Absent())
        return other isa Absent ? false : same(value, other)
    end
end

==(a::AbstractDict, b::AbstractDict) = same_entries(==, a, b)
isequal(a::AbstractDict, b::AbstractDict) = same_entries(isequal, a, b)

# Equal collections may iterate in different orders, so the elements' hashes are added.
hash(c::Union{AbstractDict,AbstractSet}, h::UInt64) =
    hash_mix(fold_left(hash, +, c, UInt64(c isa AbstractSet)), h)

map(f, ::AbstractDict) = error("map is not defined on dictionaries")

function filter(f::F, d::AbstractDict) where {F}
    kept = empty(d)
    for entry in d
        f(entry) && (kept[entry.first] = entry.second)
    end
    return kept
end

function filter!(f::F, d::AbstractDict) where {F}
    for entry in collect(Filter(entry -> !f(entry), d))
        delete!(d, entry.first)
    end
    return d
end

export merge!, mergewith, mergewith!

"`merge!(d, others...)` stores every entry of the others in `d`."
function merge!(d::AbstractDict, others::AbstractDict...)
    for other in others, (key, value) in other
        d[key] = value
    end
    return d
end

"`mergewith!(combine, d, others...)` is `merge!`, but a key that repeats gets `combine(old, new)`."
function mergewith!(combine::F, d::AbstractDict, others::AbstractDict...) where {F}
    for other in others, (key, value) in other
        d[key] = haskey(d, key) ? combine(d[key], value) : value
    end
    return d
end

mergewith!(combine) = (dicts...) -> mergewith!(combine, dicts...)

merge(d::AbstractDict, others::AbstractDict...) = merge!(copy_for_merge(d, others), others...)

"`mergewith(combine, d, others...)` is `merge`, but a key that repeats gets `combine(old, new)`."
mergewith(combine, d::AbstractDict, others::AbstractDict...) =
    mergewith!(combine, copy_for_merge(d, others), others...)

mergewith(combine) = (dicts...) -> mergewith(combine, dicts...)
merge(combine::Callable, d::AbstractDict, others::AbstractDict...) =
    mergewith(combine, d, others...)
merge!(combine::Callable, d::AbstractDict, others::AbstractDict...) =
    mergewith!(combine, d, others...)

function copy_for_merge(d::AbstractDict, others::Tuple)
    K = fold_tuple(keytype, promote_type, keytype(d), others)
    V = fold_tuple(valtype, promote_type, valtype(d), others)
    return d isa Dict{K,V} ? copy(d) : Dict{K,V}(d)
end

# Live views of a dictionary's keys and values.

struct KeySet{K,D<:AbstractDict{K}} <: AbstractSet{K}
    dict::D
end

struct ValueIterator{D<:AbstractDict}
    dict::D
end

keys(d::AbstractDict{K}) where {K} = KeySet{K,typeof(d)}(d)
values(d::AbstractDict) = ValueIterator(d)

length(view::Union{KeySet,ValueIterator}) = length(view.dict)
isempty(view::ValueIterator) = isempty(view.dict)
eltype(::Type{ValueIterator{D}}) where {D} = valtype(D)
in(key, view::KeySet) = !(get(view.dict, key, Absent()) isa Absent)

@inline function iterate(view::Union{KeySet,ValueIterator}, state = Start())
    next = iterate_from(view.dict, state)
    next === nothing && return nothing
    return (view isa KeySet ? next[1].first : next[1].second, next[2])
end

function map!(f::F, view::ValueIterator) where {F}
    for (key, value) in view.dict
        view.dict[key] = f(value)
    end
    return view
end
