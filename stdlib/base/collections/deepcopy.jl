# Deep copies. Objects shared within the original are shared within the copy, cycles included.

export copy, deepcopy

"`copy(x)` is a new container with the same elements."
function copy end

"`deepcopy(x)` is a copy of `x` and of everything that it refers to."
deepcopy(x) = type_is(typeof(x), :bits) ? x : deepcopy_internal(x, IdDict{Any,Any}())::typeof(x)

# `copies` maps each mutable object met so far to its copy.
function deepcopy_internal(@nospecialize(x), copies::IdDict)
    T = typeof(x)
    x isa Module && error("deepcopy of Modules not supported")
    (type_is(T, :bits) || x isa Union{Symbol,String,Type,TypeVar,Regex,Buffer}) && return x
    type_is(T, :mutable) || return rebuild(field -> deepcopy_internal(field, copies), x)
    haskey(copies, x) && return copies[x]
    result = copies[x] = rebuild(identity, x)
    for i in 1:nfields(x)
        isdefined(x, i) && unsafe_setfield!(result, i, deepcopy_internal(getfield(x, i), copies))
    end
    return result
end

# An object of the type of `x`, made from `f` of each field before the first undefined one.
function rebuild(f, @nospecialize(x))
    fields = Any[]
    while length(fields) < nfields(x) && isdefined(x, length(fields) + 1)
        push!(fields, f(getfield(x, length(fields) + 1)))
    end
    return x isa Tuple ? (fields...,) : new_struct(typeof(x), fields...)
end

function deepcopy_internal(a::Array{T}, copies::IdDict) where {T}
    haskey(copies, a) && return copies[a]
    result = copies[a] = copy(a)
    type_is(T, :bits) && return result
    for i in 1:length(a)
        isassigned(a, i) && (result[i] = deepcopy_internal(a[i], copies))
    end
    return result
end

# A copied key may hash differently, so a table is rebuilt.
function deepcopy_internal(d::HashTable, copies::IdDict)
    haskey(copies, d) && return copies[d]
    result = copies[d] = empty(d)
    for (key, value) in d
        result[deepcopy_internal(key, copies)] = deepcopy_internal(value, copies)
    end
    return result
end
