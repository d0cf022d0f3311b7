# Mapping, folding and comparing tuples: by recursion when short, by a loop when long (tuple.jl).

function map(f::F, t::Tuple) where {F}
    n = nfields(t)
    n === 0 && return ()
    n === 1 && return (f(getfield(t, 1)),)
    n === 2 && return (f(getfield(t, 1)), f(getfield(t, 2)))
    is_long(t) && return tabulate(i -> f(t[i]), n)
    return (f(getfield(t, 1)), map(f, drop_first(t...))...)
end

function map(f::F, a::Tuple, b::Tuple) where {F}
    n = slt_int(nfields(a), nfields(b)) ? nfields(a) : nfields(b)
    n === 0 && return ()
    n === 1 && return (f(getfield(a, 1), getfield(b, 1)),)
    n === 2 && return (f(getfield(a, 1), getfield(b, 1)), f(getfield(a, 2), getfield(b, 2)))
    (is_long(a) || is_long(b)) && return tabulate(i -> f(a[i], b[i]), n)
    return (f(getfield(a, 1), getfield(b, 1)), map(f, drop_first(a...), drop_first(b...))...)
end

function map(f::F, a::Tuple, b::Tuple, more::Vararg{Tuple,N}) where {F,N}
    tuples = (a, b, more...)
    tuples isa Tuple{Vararg{Tuple{Any,Vararg{Any}}}} || return ()
    if is_long(a)
        count = fold_tuple(length, min, nfields(a), tuples)
        return tabulate(i -> f(map(t -> t[i], tuples)...), count)
    end
    return (f(map(first, tuples)...), map(f, tail(a), tail(b), map(tail, more)...)...)
end

# `op(...op(op(result, f(t[1])), f(t[2]))..., f(t[end]))`.
function fold_tuple(f::F, op::O, result, t::Tuple) where {F,O}
    nfields(t) === 0 && return result
    is_long(t) && return fold_from(f, op, result, t, iterate(t))
    return fold_tuple(f, op, op(result, f(getfield(t, 1))), drop_first(t...))
end

function filter(f::F, t::Tuple) where {F}
    is_long(t) && return (filter(f, collect(t))...,)
    return fold_tuple(identity, (kept, x) -> f(x) ? (kept..., x) : kept, (), t)
end

function search_for(wanted::Bool, f::F, t::Tuple) where {F}
    nfields(t) === 0 && return !wanted
    is_long(t) && return search_by_loop(wanted, f, t)
    answer = f(getfield(t, 1))
    answer === missing || answer::Bool !== wanted || return wanted
    later = search_for(wanted, f, drop_first(t...))
    return answer === missing && later !== wanted ? missing : later
end

# Whether `same` holds of the elements in every position: `true`, `false` or `missing`.
function all_match(same::F, a::Tuple, b::Tuple) where {F}
    nfields(a) === nfields(b) || return false
    nfields(a) === 0 && return true
    is_long(a) && return search_by_loop(false, i -> same(a[i], b[i]), 1:nfields(a))
    answer = same(getfield(a, 1), getfield(b, 1))
    answer === false && return false
    nfields(a) === 1 && return answer
    return answer & all_match(same, drop_first(a...), drop_first(b...))
end

==(a::Tuple, b::Tuple) = all_match(==, a, b)
isequal(a::Tuple, b::Tuple) = all_match(isequal, a, b)

# Dictionary order: `less` decides at the first position where `same` fails.
function precedes_lexically(less::L, same::S, a::Tuple, b::Tuple) where {L,S}
    nfields(b) === 0 && return false
    nfields(a) === 0 && return true
    (is_long(a) || is_long(b)) && return precedes_by_loop(less, same, a, b)
    x = getfield(a, 1)
    y = getfield(b, 1)
    nfields(a) === 1 && nfields(b) === 1 && less === isless && return isless(x, y)
    tied = same(x, y)
    tied === missing && return missing
    return tied ? precedes_lexically(less, same, drop_first(a...), drop_first(b...)) : less(x, y)
end

function precedes_by_loop(less::L, same::S, a::Tuple, b::Tuple) where {L,S}
    for i in 1:min(nfields(a), nfields(b))
        tied = same(a[i], b[i])
        tied === missing && return missing
        tied || return less(a[i], b[i])
    end
    return nfields(a) < nfields(b)
end

<(a::Tuple, b::Tuple) = precedes_lexically(<, ==, a, b)
isless(a::Tuple, b::Tuple) = precedes_lexically(isless, isequal, a, b)

hash(t::Tuple, h::UInt64) = fold_tuple(identity, hash_into, xor_int(h, 0x7475706c65000000), t)

hash_into(h::UInt64, x) = hash(x, h)
