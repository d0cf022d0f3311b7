# Atomic operations. There is one thread, so each is an ordinary read and write, in any ordering.

export @atomic, @atomicswap, @atomicreplace, @atomiconce
export modifyproperty!, swapproperty!, replaceproperty!, setpropertyonce!
export modifyfield!, swapfield!, replacefield!, setfieldonce!

const ORDERINGS = (:not_atomic, :unordered, :monotonic, :acquire, :release, :acquire_release,
                   :sequentially_consistent)

@inline function check_orderings(orders::Symbol...)
    all(order -> order in ORDERINGS, orders) ||
        throw(ConcurrencyViolationError("invalid atomic ordering"))
end

getproperty(x, name::Symbol, order::Symbol) = (check_orderings(order); getfield(x, name))

setproperty!(x, name::Symbol, value, order::Symbol) =
    (check_orderings(order); setfield!(x, name, for_field(x, name, value)))

for_field(x, name::Symbol, value) = convert(fieldtype(typeof(x), name), value)

"`modifyfield!(x, name, op, value)` sets a field to `op(old, value)`, and returns `old => new`."
@inline function modifyfield!(x, name, op, value, order::Symbol = :not_atomic)
    check_orderings(order)
    old = getfield(x, name)
    T = fieldtype(typeof(x), name)
    return Pair{T,T}(old, setfield!(x, name, op(old, value)))
end

"`swapfield!(x, name, value)` sets a field, and returns what it held."
@inline swapfield!(x, name, value, order::Symbol = :not_atomic) =
    modifyfield!(x, name, (_, new) -> new, value, order).first

"`replacefield!(x, name, expected, value)` sets a field if it holds `expected`: `(; old, success)`."
@inline function replacefield!(x, name, expected, value, orders::Symbol...)
    check_orderings(orders...)
    old = getfield(x, name)
    success = old === expected
    success && setfield!(x, name, value)
    return NamedTuple{(:old, :success),Tuple{fieldtype(typeof(x), name),Bool}}((old, success))
end

"`setfieldonce!(x, name, value)` sets a field if it is undefined, and tells whether it was."
@inline function setfieldonce!(x, name, value, orders::Symbol...)
    check_orderings(orders...)
    return !isdefined(x, name) && (setfield!(x, name, value); true)
end

"Like `modifyfield!`; what `@atomic x.name += value` calls."
@inline modifyproperty!(x, name::Symbol, op, value, order::Symbol = :not_atomic) =
    modifyfield!(x, name, op, value, order)

"Like `swapfield!`, but converts the value; what `@atomicswap` calls."
@inline swapproperty!(x, name::Symbol, value, order::Symbol = :not_atomic) =
    swapfield!(x, name, for_field(x, name, value), order)

"Like `replacefield!`, but converts the value; what `@atomicreplace` calls."
@inline replaceproperty!(x, name::Symbol, expected, value, orders::Symbol...) =
    replacefield!(x, name, expected, for_field(x, name, value), orders...)

"Like `setfieldonce!`, but converts the value; what `@atomiconce` calls."
@inline setpropertyonce!(x, name::Symbol, value, orders::Symbol...) =
    setfieldonce!(x, name, for_field(x, name, value), orders...)

# A call of `f` on the object and the name in `place`, then on the other arguments.
function atomic_call(f::Symbol, @nospecialize(place), @nospecialize(args...))
    isexpr(place, :., 2) || error("an atomic operation needs a field, as in `x.name`, not `$place`")
    return Expr(:call, f, map(esc, (place.args..., args...))...)
end

function atomic_operation(@nospecialize(order), @nospecialize(ex))
    isexpr(ex, :(=), 2) && return atomic_call(:setproperty!, ex.args..., order)
    isexpr(ex, :call, 3) &&
        return atomic_call(:modifyproperty!, ex.args[2], ex.args[1], ex.args[3], order)
    ex isa Expr && length(ex.args) == 2 && endswith(String(ex.head), '=') ||
        return atomic_call(:getproperty, ex, order)
    op = Symbol(chop(String(ex.head)))
    return :($(atomic_call(:modifyproperty!, ex.args[1], op, ex.args[2], order)).second)
end

"""
    @atomic [order] x.name
    @atomic [order] x.name = value
    @atomic [order] x.name += value
    @atomic [order] x.name op value

Reads, sets or updates a field; the last form returns `old => new`. In a mutable struct,
`@atomic name::T` declares a field for such use.
"""
macro atomic(parts...)
    1 <= length(parts) <= 4 || error("wrong number of arguments to @atomic")
    has_order = iseven(length(parts))
    order = has_order ? parts[1] : QuoteNode(:sequentially_consistent)
    ex = length(parts) <= 2 ? parts[end] : Expr(:call, parts[end-1], parts[end-2], parts[end])
    (ex isa Symbol || isexpr(ex, :(::))) && return esc(Expr(:atomic, ex))
    return atomic_operation(order, ex)
end

function atomic_assignment(f::Symbol, @nospecialize(parts::Tuple))
    !isempty(parts) && isexpr(parts[end], :(=), 2) || error("expected `x.name = value`")
    return atomic_call(f, parts[end].args..., parts[1:end-1]...)
end

"`@atomicswap [order] x.name = value` sets a field, and returns what it held."
macro atomicswap(parts...)
    return atomic_assignment(:swapproperty!, parts)
end

"`@atomiconce [orders...] x.name = value` sets a field if it is undefined, and tells if it was."
macro atomiconce(parts...)
    return atomic_assignment(:setpropertyonce!, parts)
end

"`@atomicreplace [orders...] x.name expected => value` is `replaceproperty!`."
macro atomicreplace(parts...)
    length(parts) >= 2 || error("expected `x.name expected => value`")
    return atomic_call(:replaceproperty!, parts[end-1], Expr(:..., parts[end]), parts[1:end-2]...)
end
