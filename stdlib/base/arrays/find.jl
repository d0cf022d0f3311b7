# Linear searches, over any collection that has `keys`.

export findfirst, findlast, findnext, findprev, findall, indexin

"`findfirst([f,] a)` is the first index whose element is true, or satisfies `f`; else `nothing`."
findfirst(a) = findfirst(identity, a)

function findfirst(f, a)
    for (key, x) in pairs(a)
        f(x) && return key
    end
    return nothing
end

findfirst(f::Function, a::Union{AbstractArray,Tuple}) = find_forward(f, a, 1)

"`findlast([f,] a)` is the last index whose element is true, or satisfies `f`; else `nothing`."
findlast(a) = findlast(identity, a)

function findlast(f, a)
    for (key, x) in Iterators.reverse(pairs(a))
        f(x) && return key
    end
    return nothing
end

findlast(f::Function, a::Union{AbstractArray,Tuple}) = find_backward(f, a, Int(length(a)))

"`findnext([f,] a, i)` is like `findfirst`, but starts at index `i`."
findnext(a, start) = findnext(identity, a, start)
findnext(f::Function, a::Union{AbstractArray,Tuple}, start) =
    find_forward(f, a, position_of(a, start))

"`findprev([f,] a, i)` is like `findlast`, but starts at index `i`."
findprev(a, start) = findprev(identity, a, start)
findprev(f::Function, a::Union{AbstractArray,Tuple}, start) =
    find_backward(f, a, position_of(a, start))

# A position counts the elements from 1, whatever their keys.
position_of(a, i::Integer) = Int(i) - index_shift(a)
position_of(a, i::CartesianIndex) = linear_index(to_dims(size(a)), map(-, i.I, axis_shifts(a)))

key_at(a::Union{AbstractVector,Tuple}, i::Int) = i + index_shift(a)
key_at(a::AbstractArray, i::Int) =
    CartesianIndex(map(+, subscripts_of(to_dims(size(a)), i), axis_shifts(a)))

function find_forward(f::F, a, start::Int) where {F}
    if suits_blocks(f, a) && 1 <= start < length(a) - SEARCH_BLOCK
        found = find_in_blocks(f, true, a, start)
        return found === 0 ? nothing : key_at(a, found)
    end
    shift = index_shift(a)
    for i in start:Int(length(a))
        f(a[i+shift]) && return key_at(a, i)
    end
    return nothing
end

function find_backward(f::F, a, i::Int) where {F}
    shift = index_shift(a)
    while i >= 1
        f(a[i+shift]) && return key_at(a, i)
        i -= 1
    end
    return nothing
end

"`findall([f,] a)` is the vector of indices whose elements are true, or satisfy `f`."
findall(a) = findall(identity, a)

function findall(f, a)
    found = [first(entry) for entry in pairs(a) if f(last(entry))]
    return eltype(found) === Union{} ? allocate(eltype(keys(a)), (0,)) : found
end

function findall(f::F, a::Union{AbstractArray,Tuple}) where {F<:Function}
    # Flags for a whole array take no branches, and say how long the result is.
    a isa Array && length(a) >= 64 && return findall(broadcast(x -> f(x)::Bool, a))
    found = allocate(a isa Tuple ? Int : keytype(a), (0,))
    shift = index_shift(a)
    for i in 1:Int(length(a))
        f(a[i+shift]) && push!(found, key_at(a, i))
    end
    return found
end

# Asking `in` of a long vector for each element would take quadratic time.
function findall(f::Fix2{typeof(in),<:AbstractArray}, a::Union{AbstractArray,Tuple})
    wanted = f.x isa OrdinalRange && eltype(a) <: Integer ? f.x : Set(f.x)
    return findall(x -> x in wanted, a)
end

"For each element of `items`, its first index in `a`, or `nothing`."
function indexin(items, a::AbstractArray)
    firsts = Dict{eltype(a),keytype(a)}()
    for i in Int(length(a)):-1:1
        firsts[a[i+index_shift(a)]] = key_at(a, i)
    end
    return Union{keytype(a),Nothing}[get(firsts, x, nothing) for x in items]
end
