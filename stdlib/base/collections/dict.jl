# Dict and IdDict: hash tables with open addressing and linear probing. They differ only in how
# they hash and compare keys.
#
# Each slot has a tag byte: empty, deleted, or the top seven bits of its key's hash with the high
# bit set. A probe compares keys only where the tag matches. Deleting leaves a marker and moves
# nothing, so a loop may delete as it goes. A third of the slots stay empty, which ends every probe.

export Dict, IdDict

const EMPTY_SLOT = 0x00
const DELETED_SLOT = 0x01
const SMALLEST_TABLE = 16

"""
`Dict(key => value, ...)`, `Dict(itr)` or `Dict{K,V}()` is a hash table. It matches keys with `hash`
and `isequal`, and iterates in no particular order.
"""
mutable struct Dict{K,V} <: AbstractDict{K,V}
    tags::Buffer{UInt8}
    keys::Buffer{K}
    vals::Buffer{V}
    slots::Int  # a power of two
    count::Int
    used::Int   # slots that are not empty: `count` plus the deleted ones
    floor::Int  # no earlier slot is filled, which makes repeated `pop!` cheap
    Dict{K,V}() where {K,V} = allocate_slots!(new{K,V}(), SMALLEST_TABLE)
end

"`IdDict` is like `Dict`, but matches keys with `===`."
mutable struct IdDict{K,V} <: AbstractDict{K,V}
    tags::Buffer{UInt8}
    keys::Buffer{K}
    vals::Buffer{V}
    slots::Int
    count::Int
    used::Int
    floor::Int
    IdDict{K,V}() where {K,V} = allocate_slots!(new{K,V}(), SMALLEST_TABLE)
end

const HashTable{K,V} = Union{Dict{K,V},IdDict{K,V}}

key_hash(::Dict, key) = hash(key)::UInt64
key_hash(::IdDict, key) = hash_mix(object_hash(key), 0x0000000000000000)
same_key(::Dict, a, b) = a === b || isequal(a, b)
same_key(::IdDict, a, b) = a === b

slot_tag(code::UInt64) = or_int(zext_int(UInt8, lshr_int(code, 0x0000000000000039)), 0x80)
is_filled(tag::UInt8) = ult_int(DELETED_SLOT, tag)
home_slot(code::UInt64, slots::Int) = next_slot(bitcast(Int, code), slots)
next_slot(slot::Int, slots::Int) = add_int(and_int(slot, sub_int(slots, 1)), 1)

function allocate_slots!(d::HashTable{K,V}, slots::Int) where {K,V}
    d.tags = buffer_new(UInt8, slots)
    buffer_clear!(d.tags, 1, slots)
    d.keys = buffer_new(K, slots)
    d.vals = buffer_new(V, slots)
    d.slots = slots
    d.count = 0
    d.used = 0
    d.floor = 1
    return d
end

# The slot that holds `key`, or else the negative of the slot where it belongs.
@inline function probe(d::HashTable, key, code::UInt64)
    tags = d.tags
    keys = d.keys
    slots = d.slots
    wanted = slot_tag(code)
    slot = home_slot(code, slots)
    vacancy = 0
    while true
        tag = buffer_get(tags, slot)
        if tag === wanted
            if same_key(d, key, buffer_get(keys, slot))
                # A user's `isequal` could have emptied the slot, or replaced the buffers.
                d.tags === tags && buffer_get(tags, slot) === tag || throw(changed_table_error())
                return slot
            end
        elseif tag === EMPTY_SLOT
            d.tags === tags || throw(changed_table_error())
            return vacancy === 0 ? -slot : -vacancy
        elseif tag === DELETED_SLOT && vacancy === 0
            vacancy = slot
        end
        slot = next_slot(slot, slots)
    end
end

changed_table_error() = ErrorException("the dictionary was changed while comparing its keys")

# Positive if `key` is present. An empty table does not even hash it.
find_slot(d::HashTable, key) = d.count === 0 ? -1 : probe(d, key, key_hash(d, key))

@inline function fill_slot!(d::HashTable, slot::Int, code::UInt64, key, value)
    buffer_get(d.tags, slot) === EMPTY_SLOT && (d.used += 1)
    buffer_set!(d.tags, slot, slot_tag(code))
    buffer_set!(d.keys, slot, key)
    buffer_set!(d.vals, slot, value)
    d.count += 1
    slot < d.floor && (d.floor = slot)
    return nothing
end

function clear_slot!(d::HashTable, slot::Int)
    tags = d.tags
    buffer_clear!(d.keys, slot, 1)
    buffer_clear!(d.vals, slot, 1)
    buffer_set!(tags, slot, DELETED_SLOT)
    d.count -= 1
    # No probe needs to cross markers that are followed by an empty slot.
    buffer_get(tags, next_slot(slot, d.slots)) === EMPTY_SLOT || return nothing
    while buffer_get(tags, slot) === DELETED_SLOT
        buffer_set!(tags, slot, EMPTY_SLOT)
        d.used -= 1
        slot = next_slot(slot - 2, d.slots)
    end
    return nothing
end

# Moves the entries to at least `wanted` slots. If a `hash` throws, `d` is left as it was.
@noinline function rehash!(d::HashTable{K,V}, wanted::Int) where {K,V}
    slots = max(SMALLEST_TABLE, 1 << (64 - leading_zeros(wanted - 1)))
    tags, keys, vals = buffer_new(UInt8, slots), buffer_new(K, slots), buffer_new(V, slots)
    buffer_clear!(tags, 1, slots)
    old_tags, old_keys, old_vals = d.tags, d.keys, d.vals
    count = 0
    for old in 1:d.slots
        is_filled(buffer_get(old_tags, old)) || continue
        key, value = buffer_get(old_keys, old), buffer_get(old_vals, old)
        code = key_hash(d, key)
        slot = home_slot(code, slots)
        while buffer_get(tags, slot) !== EMPTY_SLOT
            slot = next_slot(slot, slots)
        end
        buffer_set!(tags, slot, slot_tag(code))
        buffer_set!(keys, slot, key)
        buffer_set!(vals, slot, value)
        count += 1
    end
    d.tags, d.keys, d.vals, d.slots = tags, keys, vals, slots
    d.count, d.used, d.floor = count, count, 1
    return d
end

function sizehint!(d::HashTable, n::Integer)
    wanted = checked_mul(Int(n), 3) ÷ 2 + 1
    return wanted > d.slots ? rehash!(d, wanted) : d
end

# `key` as a `K`. Conversion must not turn it into a different key.
function convert_key(d::HashTable{K}, key) where {K}
    key isa K && return key
    if d isa Dict
        converted = convert(K, key)::K
        isequal(converted, key) && return converted
    end
    throw(TypeError(:setindex!, "dict key", K, key))
end

function setindex!(d::HashTable{K,V}, value, key) where {K,V}
    k = key isa K ? key : convert_key(d, key)
    v = value isa V ? value : convert(V, value)::V
    code = key_hash(d, k)
    # Room is made first, so that a `hash` that throws meanwhile cannot leave the table crowded.
    while (slot = probe(d, k, code)) < 0 && 3 * d.used >= 2 * d.slots
        rehash!(d, d.count < 65536 ? 4 * d.count : 2 * d.count)
    end
    if slot > 0
        buffer_set!(d.keys, slot, k)
        buffer_set!(d.vals, slot, v)
    else
        fill_slot!(d, -slot, code, k, v)
    end
    return d
end

function getindex(d::HashTable, key)
    slot = find_slot(d, key)
    slot > 0 || throw(KeyError(key))
    return buffer_get(d.vals, slot)
end

function get(d::HashTable, key, default)
    slot = find_slot(d, key)
    return slot > 0 ? buffer_get(d.vals, slot) : default
end

haskey(d::HashTable, key) = find_slot(d, key) > 0
length(d::HashTable) = getfield(d, :count)

export getkey

"`getkey(d, key, default)` is the stored key that matches `key`, or `default`."
function getkey(d::HashTable, key, default)
    slot = find_slot(d, key)
    return slot > 0 ? buffer_get(d.keys, slot) : default
end

"`delete!(collection, key)` removes `key` if it is present, and returns the collection."
function delete!(d::HashTable, key)
    slot = find_slot(d, key)
    slot > 0 && clear_slot!(d, slot)
    return d
end

function pop!(d::HashTable, key, default)
    slot = find_slot(d, key)
    slot > 0 || return default
    value = buffer_get(d.vals, slot)
    clear_slot!(d, slot)
    return value
end

function pop!(d::HashTable, key)
    value = pop!(d, key, Absent())
    value isa Absent && throw(KeyError(key))
    return value
end

function pop!(d::HashTable)
    next = iterate(d)
    next === nothing && throw(ArgumentError("dict must be non-empty"))
    clear_slot!(d, d.floor)
    return next[1]
end

function empty!(d::HashTable)
    buffer_clear!(d.tags, 1, d.slots)
    buffer_clear!(d.keys, 1, d.slots)
    buffer_clear!(d.vals, 1, d.slots)
    d.count = 0
    d.used = 0
    return d
end

# The first filled slot from `slot` on, or a number past the last.
@inline function skip_vacant(d::HashTable, slot::Int)
    tags = d.tags
    slots = d.slots
    while slot <= slots && !is_filled(buffer_get(tags, slot))
        slot += 1
    end
    return slot
end

function iterate(d::HashTable)
    d.count === 0 && return nothing
    d.floor = skip_vacant(d, d.floor)
    return iterate(d, d.floor)
end

@inline function iterate(d::HashTable{K,V}, state::Int) where {K,V}
    slot = skip_vacant(d, max(state, 1))
    slot > d.slots && return nothing
    return (new_struct(Pair{K,V}, buffer_get(d.keys, slot), buffer_get(d.vals, slot)), slot + 1)
end

empty(::IdDict, ::Type{K}, ::Type{V}) where {K,V} = IdDict{K,V}()

function copy(d::HashTable)
    result = allocate_slots!(typeof(d)(), d.slots)
    buffer_move!(result.tags, 1, d.tags, 1, d.slots)
    buffer_move!(result.keys, 1, d.keys, 1, d.slots)
    buffer_move!(result.vals, 1, d.vals, 1, d.slots)
    result.count = d.count
    result.used = d.used
    return result
end
