# A stable quicksort.
#
# It partitions through a scratch vector, which keeps equal elements in order and needs no
# unpredictable branch. If its pivots are unlucky for too long, or the order is inconsistent, merge
# sort finishes the run in O(n log n).

sort_span!(before::F, v::Span, scratch::Span, low::Int, high::Int) where {F} =
    quicksort!(before, v, scratch, low, high, low:high)

function quicksort!(before::F, v::Span, scratch::Span, low::Int, high::Int, wanted::UnitRange{Int},
                    budget::Int = 2 * top_set_bit(high - low + 1)) where {F}
    while high - low >= INSERTION_SORT_LIMIT
        (high < first(wanted) || last(wanted) < low) && return nothing
        budget == 0 && return merge_sort!(before, v, scratch, low, high)
        budget -= 1
        place = choose_pivot(before, v, low, high)
        pivot = v[place]
        split = partition!(x -> before(x, pivot), v, scratch, low, high, place, false)
        if split == low
            # The pivot is least, so its equals are in place once they are moved to the front.
            low = partition!(x -> !before(pivot, x), v, scratch, low, high, place, true)
        else
            quicksort!(before, v, scratch, low, split - 1, wanted, budget)
            low = split
        end
    end
    return insertion_sort!(before, v, low, high)
end

# The position of the median of three scattered elements, which patterns in the data rarely defeat.
function choose_pivot(before::F, v::Span, low::Int, high::Int) where {F}
    third = (high - low + 1) ÷ 3
    fraction = bitcast(Int, hash_mix(bitcast(UInt64, low), bitcast(UInt64, high))) >>> 48
    start = low + (fraction * third) >> 16
    a, b, c = start, start + third, start + 2 * third
    before(v[b], v[a]) && ((a, b) = (b, a))
    return !before(v[c], v[b]) ? b : before(v[c], v[a]) ? a : c
end

# Moves the elements that satisfy `goes_left` before the others, and returns where those start.
# The scratch range fills from both ends, at a position chosen without a branch. `v` is
# not written until every comparison has returned. The pivot, at `place`, is not tested: some values
# can be compared with all others but not with themselves.
function partition!(goes_left::F, v::Span, scratch::Span, low::Int, high::Int, place::Int,
                    pivot_goes_left::Bool) where {F}
    left, i, stop = low, low, place
    while true
        while i < stop
            x = v[i]
            left = deal_one!(scratch, x, goes_left(x), left, high - (i - left))
            i += 1
        end
        i > high && break
        left = deal_one!(scratch, v[i], pivot_goes_left, left, high - (i - left))
        i, stop = i + 1, high + 1
    end
    buffer_move!(v.data, low, scratch.data, low, left - low)
    for i in left:high
        v[i] = scratch[high-(i-left)]
    end
    return left
end

@inline function deal_one!(scratch::Span, x, is_left::Bool, left::Int, right::Int)
    scratch[ifelse(is_left, left, right)] = x
    return left + ifelse(is_left, 1, 0)
end

function merge_sort!(before::F, v::Span, scratch::Span, low::Int, high::Int) where {F}
    high - low < INSERTION_SORT_LIMIT && return insertion_sort!(before, v, low, high)
    middle = (low + high) >>> 1
    merge_sort!(before, v, scratch, low, middle)
    merge_sort!(before, v, scratch, middle + 1, high)
    i, j = low, middle + 1
    for k in low:high
        from_right = i > middle || (j <= high && before(v[j], v[i]))
        scratch[k] = v[from_right ? j : i]
        from_right ? (j += 1) : (i += 1)
    end
    buffer_move!(v.data, low, scratch.data, low, high - low + 1)
    return nothing
end
