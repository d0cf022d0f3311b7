# ImmutableDict: a list of entries, in which a newer one hides an older of the same key.

"`ImmutableDict(older, key => value)` has one more entry than `older`, whose own it shares."
struct ImmutableDict{K,V} <: AbstractDict{K,V}
    parent::ImmutableDict{K,V}  # all three are undefined in an empty one
    key::K
    value::V

    ImmutableDict{K,V}() where {K,V} = new()
    ImmutableDict{K,V}(older::ImmutableDict, key, value) where {K,V} = new(older, key, value)
end

ImmutableDict{K,V}(key, value) where {K,V} = ImmutableDict{K,V}(ImmutableDict{K,V}(), key, value)
ImmutableDict(entry::Pair{K,V}, more::Pair...) where {K,V} =
    ImmutableDict(ImmutableDict{K,V}(), entry, more...)
ImmutableDict(older::ImmutableDict{K,V}, entries::Pair...) where {K,V} =
    foldl((d, entry) -> ImmutableDict{K,V}(d, entry.first, entry.second), entries; init = older)

iterate(d::ImmutableDict{K,V}, rest::ImmutableDict = d) where {K,V} =
    isdefined(rest, :parent) ? (Pair{K,V}(rest.key, rest.value), rest.parent) : nothing

length(d::ImmutableDict) = count(Returns(true), d)
isempty(d::ImmutableDict) = !isdefined(d, :parent)
empty(::ImmutableDict, ::Type{K}, ::Type{V}) where {K,V} = ImmutableDict{K,V}()

function get(d::ImmutableDict, key, default)
    for entry in d
        isequal(entry.first, key) && return entry.second
    end
    return default
end
