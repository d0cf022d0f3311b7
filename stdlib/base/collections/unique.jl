# Repeated elements, judged by `isequal`.

export unique, unique!, allunique, allequal

# A predicate that is true the first time it meets each `f(x)`, where `x` is an element of `itr`.
function first_sighting(f::F, itr) where {F}
    seen = Set{f === identity ? eltype(itr) : Any}()
    return x -> !in!(f(x), seen)
end

"`unique([f,] itr)` is a vector of the first element with each value, or with each `f` of it."
unique(itr) = unique(identity, with_known_eltype(itr))
unique(a::AbstractArray; dims = (:)) = dims isa Colon ? unique_items(a) : unique_slices(a, dims)
unique(r::AbstractRange) = step(r) == 0 && !isempty(r) ? r[1:1] : r

function unique(f::F, items) where {F}
    f === identity && return collect(eltype(items), Filter(first_sighting(f, items), items))
    kept, next = Vector{eltype(items)}(undef, 0), iterate(items)
    next === nothing && return kept
    key = f(next[1])
    return keep_unseen!(f, kept, Set{typeof(key)}(), items, next, key)
end

# Goes on from `next`, a result of `iterate` whose element has `key`. The keys are held unboxed for
# as long as they have one type.
function keep_unseen!(f::F, kept::Vector, seen::Set{K}, items, next, key) where {F,K}
    while true
        key isa K || return keep_unseen!(f, kept, Set{Any}(seen), items, next, key)
        in!(key, seen) || push!(kept, next[1])
        next = iterate(items, next[2])
        next === nothing && return kept
        key = f(next[1])
    end
end

# Short arrays, and integers that lie close together, need no hashing.
function unique_items(a::AbstractArray{T}) where {T}
    a isa Array && T <: Union{WordNumber,Char,Symbol,String} || return unique(identity, a)
    if length(a) <= MOST_COMPARED_IN_PAIRS
        kept = empty!(Vector{T}(undef, length(a)))
        foreach(x -> any(y -> isequal(x, y), kept) || push!(kept, x), a)
        return kept
    end
    T === Int || return unique(identity, a)
    low, high = extrema(a)
    unsigned(high - low) < 32 * length(a) || return unique(identity, a)
    seen = zeros(UInt64, (high - low) >> 6 + 1)
    return filter(a) do x
        word = seen[(x-low)>>6+1]
        seen[(x-low)>>6+1] = word | bit_in_word(x - low)
        word & bit_in_word(x - low) == 0
    end
end

function unique_slices(a::AbstractArray, dimension::Integer)
    slice(at) = a[ntuple(d -> d == dimension ? at : (:), ndims(a))...]
    return 1 <= dimension <= ndims(a) ? slice(unique(slice, axes(a, dimension))) : copy(a)
end

"`unique!([f,] v)` removes from `v` each element that repeats an earlier one, or `f` of one."
unique!(f::F, v::AbstractVector) where {F} = length(v) < 2 ? v : filter!(first_sighting(f, v), v)

function unique!(v::AbstractVector{T}) where {T}
    T <: Union{BitInteger,CpuFloat,Char,String} && !isempty(v) && issorted(v) ||
        return unique!(identity, v)
    # In a sorted vector, equal elements are neighbours.
    kept = firstindex(v)
    for x in v
        isequal(x, v[kept]) || (v[kept+=1] = x)
    end
    return resize!(v, kept - index_shift(v))
end

"`allunique([f,] itr)` is true when no element repeats, or no `f` of one."
allunique(f::F, itr) where {F} = has_at_most_one(itr) || all(first_sighting(f, itr), itr)
allunique(r::AbstractRange) = length(r) < 2 || !iszero(step(r))

function allunique(itr)
    itr isa Union{Array,Tuple} && length(itr) <= MOST_COMPARED_IN_PAIRS ||
        return allunique(identity, itr)
    for i in 2:length(itr), j in 1:i-1
        isequal(itr[i], itr[j]) && return false
    end
    return true
end

const MOST_COMPARED_IN_PAIRS = 16

"`allequal([f,] itr)` is true when all the elements are `isequal`, or `f` of them."
allequal(f, itr) = has_at_most_one(itr) || allequal(Generator(f, itr))

has_at_most_one(itr) = haslength(itr) && length(itr) < 2

function allequal(itr)
    next = iterate(itr)
    return next === nothing || all(isequal(next[1]), Rest(itr, next[2]))
end
