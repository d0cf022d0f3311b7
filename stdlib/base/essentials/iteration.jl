# The iteration protocol, its traits, and what follows from `iterate` alone.

export iterate, length, eltype

"""
`iterate(itr)` gives `(first_item, state)`, and `iterate(itr, state)` the next such tuple. Both give
`nothing` at the end. `for` loops call them.
"""
function iterate end

"`length(itr)` is the number of elements."
function length end

"`eltype(itr)` is the type of the elements, given a collection or its type; `Any` if unknown."
eltype(x) = eltype(typeof(x))
eltype(::Type) = Any

"""
`IteratorSize(itr)` says what is known of the size before iterating: `HasLength()`, which is the
default, `HasShape{N}()`, `SizeUnknown()` or `IsInfinite()`.
"""
abstract type IteratorSize end
struct HasLength <: IteratorSize end
struct HasShape{N} <: IteratorSize end
struct SizeUnknown <: IteratorSize end
struct IsInfinite <: IteratorSize end

IteratorSize(x) = IteratorSize(typeof(x))
IteratorSize(::Type{T}) where {T} = T === Any ? SizeUnknown() : HasLength()
IteratorSize(::Type{<:AbstractArray{<:Any,N}}) where {N} =
    @isdefined(N) ? HasShape{N}() : HasLength()
IteratorSize(::Type{<:Union{Number,AbstractChar,Ref}}) = HasShape{0}()

haslength(itr) = IteratorSize(itr) isa Union{HasLength,HasShape}

"""
`IteratorEltype(itr)` says whether `eltype` can be trusted: `HasEltype()`, which is the default, or
`EltypeUnknown()`, for which `collect` looks at the elements.
"""
abstract type IteratorEltype end
struct HasEltype <: IteratorEltype end
struct EltypeUnknown <: IteratorEltype end

IteratorEltype(x) = IteratorEltype(typeof(x))
IteratorEltype(::Type{T}) where {T} = T === Any ? EltypeUnknown() : HasEltype()

# The state before the first element. It lets a wrapper write one `iterate` method, not two.
struct Start end
iterate_from(itr, ::Start) = iterate(itr)
iterate_from(itr, state) = iterate(itr, state)

"""
`isdone(itr)` says whether an iterator that consumes its source is exhausted, without consuming
anything. For other iterators it is `missing`.
"""
isdone(itr, state...) = missing

export isempty, first, last, only

"`isempty(itr)` is true when there are no elements."
function isempty(itr)
    done = isdone(itr)
    return done === missing ? iterate(itr) === nothing : done
end

"`first(itr)` is the first element, and `first(itr, n)` the first `n`, or all if there are fewer."
function first(itr)
    next = iterate(itr)
    next === nothing && throw(ArgumentError("collection must be non-empty"))
    return next[1]
end

function first(itr, n::Integer)
    check_count(n)
    itr isa AbstractVector && return itr[firstindex(itr):min(n, length(itr))+index_shift(itr)]
    return collect(Iterators.take(itr, n))
end

"`last(itr)` is the last element, and `last(itr, n)` the last `n`, or all if there are fewer."
last(itr) = itr[end]

function last(itr, n::Integer)
    check_count(n)
    itr isa AbstractVector && return itr[end-min(n, length(itr))+1:end]
    return reverse!(collect(Iterators.take(Iterators.reverse(itr), n)))
end

check_count(n::Integer) = n >= 0 || throw(ArgumentError("Number of elements must be non-negative"))

"`only(itr)` is the one element of `itr`. It is an error if there are none or several."
function only(itr)
    next = iterate(itr)
    next === nothing && throw(ArgumentError("Collection is empty, must contain exactly 1 element"))
    iterate(itr, next[2]) === nothing ||
        throw(ArgumentError("Collection has multiple elements, must contain exactly 1 element"))
    return next[1]
end

export in, ∈, ∉, ∋, ∌

"`x in itr` is true when some element `== x`; sets and keys use `isequal`."
in(x, itr) = search_for(true, Fix2(==, x), itr)
in(itr) = Fix2(in, itr)

const ∈ = (in)

"`x ∉ itr` is `!(x in itr)`."
∉(x, itr) = !(x in itr)
∉(itr) = Fix2(∉, itr)

"`itr ∋ x` is `x in itr`."
∋(itr, x) = x in itr
∋(x) = Fix2(∋, x)

"`itr ∌ x` is `!(x in itr)`."
∌(itr, x) = !(x in itr)
∌(x) = Fix2(∌, x)

# Looks for an element on which `f` gives `wanted`, and stops there. `any` wants `true` and `all`
# wants `false`. If there is none the answer is `!wanted`, unless some `missing` might have been it.
search_for(wanted::Bool, f::F, itr) where {F} = search_by_loop(wanted, f, itr)

function search_by_loop(wanted::Bool, f::F, itr) where {F}
    saw_missing = false
    for x in itr
        answer = f(x)
        if answer === missing
            saw_missing = true
        elseif answer::Bool === wanted
            return wanted
        end
    end
    return saw_missing ? missing : !wanted
end

# Destructuring: `a, b = itr`, `a, more... = itr` and `a, middle..., z = itr`.

function indexed_iterate(itr, i::Int)
    next = iterate(itr)
    next === nothing && throw(BoundsError(itr, i))
    return next
end

function indexed_iterate(itr, i::Int, state)
    next = iterate(itr, state)
    next === nothing && throw(BoundsError(itr, i))
    return next
end

# What remains of `itr` after `state`.
struct Rest{I,S}
    itr::I
    state::S
end

iterate(r::Rest, state = r.state) = iterate_from(r.itr, state)
IteratorSize(::Type{<:Rest{I}}) where {I} =
    IteratorSize(I) isa IsInfinite ? IsInfinite() : SizeUnknown()
IteratorEltype(::Type{<:Rest{I}}) where {I} = IteratorEltype(I)
eltype(::Type{<:Rest{I}}) where {I} = eltype(I)

function rest(itr, state = Start())
    remainder = Rest(itr, state)
    itr isa AbstractArray && return collect(remainder)
    return state isa Start ? itr : remainder
end

function split_rest(itr, count_after::Int, state = Start())
    items = collect(Rest(itr, state))
    middle_count = length(items) - count_after
    middle_count >= 0 ||
        throw(ArgumentError("too few elements remain for the $count_after variables after `...`"))
    middle = items[1:middle_count]
    return (itr isa AbstractString ? SubString(join(middle)) : middle, items[middle_count+1:end])
end
