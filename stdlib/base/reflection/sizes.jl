# How much memory a value takes, with all that it refers to.

"The bytes that `x` and all the values that it reaches take, each counted once."
function summarysize(@nospecialize(x); exclude = Union{DataType,TypeName,Module})
    seen, pending, total = IdSet{Any}(), Any[x], 0
    while !isempty(pending)
        value = pop!(pending)
        value isa Union{exclude,Symbol} && continue
        ismutable(value) && in!(value, seen) && continue
        total += own_bytes(value)
        list_references!(pending, value)
    end
    return total
end

const ARRAY_HEADER = 32  # all but its size

slot_bytes(::HashTable{K,V}) where {K,V} = 1 + element_size(K) + element_size(V)

own_bytes(@nospecialize(x)) =
    x isa String ? 8 + sizeof(x) :
    x isa Array ? ARRAY_HEADER + 8 * ndims(x) + sizeof(x) :
    x isa HashTable ? sizeof(x) + x.slots * slot_bytes(x) :
    x isa BigInt ? sizeof(x) + 8 * cld(ndigits(x; base = 2), 64) : type_size(typeof(x))

# Adds the values that `x` holds by a pointer, through any that it holds in place.
function list_references!(pending::Vector{Any}, @nospecialize(x))
    follow(T, part) = isbitstype(T) || isbitsunion(T) ? nothing :
                      isconcretetype(T) && !ismutable(part) ? list_references!(pending, part) :
                      push!(pending, part)
    if x isa Array
        isbitstype(eltype(x)) && return
        foreach(i -> isassigned(x, i) && follow(eltype(x), x[i]), eachindex(x))
    elseif x isa HashTable
        foreach(entry -> (follow(keytype(x), entry[1]); follow(valtype(x), entry[2])), x)
    else
        for i in 1:nfields(x)
            T = fieldtype(typeof(x), i)
            isdefined(x, i) && !(T <: Buffer) && follow(T, getfield(x, i))
        end
    end
    return
end
