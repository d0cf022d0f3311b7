# Sorting machine numbers in their usual order without comparing them.
#
# Each number has an unsigned key that sorts as it does. A pass deals the elements into piles by one
# digit of their keys, keeping their order within a pile, so passes from the lowest digit up sort
# them. Only the leading digits get a pass: they leave few ties, and those are sorted afterwards.

const RadixKeyed = Union{Bool,Int8,Int16,Int32,Int64,UInt8,UInt16,UInt32,UInt64,Float32,Float64}
const UsualComparison = Comparison{typeof(isless),typeof(identity)}

radix_key(x::Union{Bool,Unsigned}) = zext_int(UInt64, x)
radix_key(x::Signed) = xor_int(sext_int(UInt64, x), 0x8000000000000000)
radix_key(x::AbstractFloat) = select(isnan(x), radix_key(rank(oftype(x, NaN))), radix_key(rank(x)))

# The order of the elements' keys, or, given `numbers`, of those that the elements index. It runs no
# user code, so it cannot throw or change its mind.
struct KeyOrdering{S}
    numbers::S    # a `Span`, or `nothing`
    flip::UInt64  # all ones, to reverse the order
end

@inline function sort_key(order::KeyOrdering{S}, x) where {S}
    number = S === Nothing ? x : getfield(order, :numbers)[x]
    return xor_int(radix_key(number), getfield(order, :flip))
end

@inline (order::KeyOrdering)(a, b) = ult_int(sort_key(order, a), sort_key(order, b))

key_ordering(before::UsualComparison, numbers) =
    KeyOrdering(numbers, before.rev ? typemax(UInt64) : typemin(UInt64))

# An ordering equal to `before` on elements of type `T`.
keyed(before::F, ::Type{T}) where {F,T} = before
keyed(before::UsualComparison, ::Type{T}) where {T<:RadixKeyed} =
    isconcretetype(T) ? key_ordering(before, nothing) : before

# Sorts floats, none of them NaN, as the integers that count them in order, whose keys are cheaper.
# Inlined, it would meet code that assumes that no integer shares memory with a float.
@noinline function sort_as_integers!(order::KeyOrdering, v::Span{T}, n::Int, wanted) where {T}
    I = T === Float64 ? Int64 : Int32
    ranks = Span{I}(bitcast(Buffer{I}, v.data))
    reverse_negatives!(ranks, n)
    sort_first!(order, ranks, n, wanted)
    return reverse_negatives!(ranks, n)
end

function reverse_negatives!(v::Span, n::Int)
    for i in 1:n
        v[i] = reverse_negatives(v[i])
    end
    return nothing
end

# Keys are so cheap to compare that visiting every earlier element costs less than mispredicting
# where to stop. Each place takes the element below it, or `x`, or stays as it is.
function insertion_sort!(order::KeyOrdering, v::Span, low::Int, high::Int)
    for i in low+1:high
        x = staying = v[i]
        order(x, v[i-1]) || continue
        for j in i:-1:low+1
            below = v[j-1]
            moves = order(x, below)
            v[j] = ifelse(moves, below, staying)
            staying = ifelse(moves, x, below)
        end
        v[low] = staying
    end
    return nothing
end

const SHORTEST_BY_RADIX = 256
const RADIX_PASSES = 3
const WIDEST_DIGIT = 11  # more piles than this gives would not stay in the cache

function sort_span!(order::KeyOrdering, v::Span, scratch::Span, low::Int, high::Int)
    count = high - low + 1
    count < SHORTEST_BY_RADIX && return quicksort!(order, v, scratch, low, high, low:high)
    least, greatest = key_extrema(order, v, low, high)
    least == greatest && return nothing
    if order.numbers === nothing && greatest - least < div(count, 2)
        return counting_sort!(order, v, low, high, least, Int(greatest - least) + 1)
    end
    key(x) = sort_key(order, x) - least
    key_bits = top_set_bit(greatest - least)
    widest = min(top_set_bit(count), WIDEST_DIGIT)
    passes = min(cld(key_bits, widest), RADIX_PASSES)
    width = min(cld(key_bits, passes), widest)
    ignored = max(key_bits - passes * width, 0)
    piles = Span(Vector{Int}(undef, 1 << width))
    from, to = v, scratch
    for pass in 0:passes-1
        deal!(key, to, from, low, high, piles, ignored + pass * width, width)
        from, to = to, from
    end
    isodd(passes) && buffer_move!(v.data, low, scratch.data, low, count)
    ignored > 0 && sort_ties!(x -> key(x) >> (ignored & 63), order, v, scratch, low, high)
    return nothing
end

function key_extrema(order::KeyOrdering, v::Span, low::Int, high::Int)
    least, greatest = typemax(UInt64), typemin(UInt64)
    for i in low:high
        key = sort_key(order, v[i])
        least, greatest = min(least, key), max(greatest, key)
    end
    return (least, greatest)
end

# Integers with only `span` different keys are counted, and then written out afresh.
function counting_sort!(order::KeyOrdering, v::Span{T}, low::Int, high::Int, least::UInt64,
                        span::Int) where {T}
    counts = Span(zeros(Int, span))
    for i in low:high
        counts[bitcast(Int, sort_key(order, v[i]) - least)+1] += 1
    end
    for k in 1:span
        x = rem(xor_int(least + UInt64(k - 1), sort_key(order, zero(T))), T)
        fill_column!(buffer_offset(v.data, low - 1), x, counts[k])
        low += counts[k]
    end
    return nothing
end

# Copies the elements in the order of the `width` bits of their keys that lie above `shift` others.
function deal!(key::F, to::Span, from::Span, low::Int, high::Int, piles::Span{Int}, shift::Int,
               width::Int) where {F}
    pile_count = 1 << width
    pile_of(x) = and_int(bitcast(Int, key(x) >> (shift & 63)), pile_count - 1) + 1
    buffer_clear!(piles.data, 1, pile_count)
    for i in low:high
        piles[pile_of(from[i])] += 1
    end
    # Each pile's size gives way to the place of its next element.
    place = low
    for pile in 1:pile_count
        piles[pile], place = place, place + piles[pile]
    end
    for i in low:high
        x = from[i]
        pile = pile_of(x)
        place = piles[pile]
        to[place] = x
        piles[pile] = place + 1
    end
    return nothing
end

# Sorts each run of elements that have the same `prefix`.
function sort_ties!(prefix::F, order::KeyOrdering, v::Span, scratch::Span, low::Int,
                    high::Int) where {F}
    start, shared = low, prefix(v[low])
    for i in low+1:high
        next = prefix(v[i])
        next == shared && continue
        i - start > 1 && sort_span!(order, v, scratch, start, i - 1)
        start, shared = i, next
    end
    return sort_span!(order, v, scratch, start, high)
end
