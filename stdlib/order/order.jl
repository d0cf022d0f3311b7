# The module Base.Order: orders as values, which sorting and searching take as `order`.

export Ordering, Forward, Reverse, ForwardOrdering, ReverseOrdering, DirectOrdering
export By, Lt, Perm, lt, ord

"The supertype of orders. A subtype defines `Base.Order.lt`."
abstract type Ordering end

struct ForwardOrdering <: Ordering end

"`ReverseOrdering(order = Forward)` is the opposite of `order`."
struct ReverseOrdering{O<:Ordering} <: Ordering
    fwd::O
end

"The order of `isless`."
const Forward = ForwardOrdering()

"The opposite of the order of `isless`."
const Reverse = ReverseOrdering{ForwardOrdering}(Forward)

const DirectOrdering = Union{ForwardOrdering,ReverseOrdering{ForwardOrdering}}

"`By(f, order = Forward)` compares `f` of each element."
struct By{F,O} <: Ordering
    by::F
    order::O
end

"`Lt(f)` puts `a` before `b` if `f(a, b)`."
struct Lt{F} <: Ordering
    lt::F
end

"`Perm(order, data)` orders indices by their elements in `data`, and ties by the index."
struct Perm{O<:Ordering,V<:AbstractVector} <: Ordering
    order::O
    data::V
end

By(by) = By(by, Forward)

ReverseOrdering() = Reverse
ReverseOrdering(order::ReverseOrdering) = order.fwd
ReverseOrdering(order::By) = By(order.by, ReverseOrdering(order.order))
ReverseOrdering(order::Perm) = Perm(ReverseOrdering(order.order), order.data)

Base.reverse(order::Ordering) = ReverseOrdering(order)

"`lt(order, a, b)` is true when `a` must come before `b`."
lt(::ForwardOrdering, a, b) = isless(a, b)
lt(order::ReverseOrdering, a, b) = lt(order.fwd, b, a)
lt(order::By, a, b) = lt(order.order, order.by(a), order.by(b))
lt(order::Lt, a, b) = order.lt(a, b)

function lt(order::Perm, i::Integer, j::Integer)
    a, b = order.data[i], order.data[j]
    return lt(order.order, a, b) || (i < j && !lt(order.order, b, a))
end

"`ord(lt, by, rev, order = Forward)` is the order that these keywords of `sort` describe."
function ord(less, by, rev::Union{Bool,Nothing}, order::Ordering = Forward)
    check_combination(less, order)
    plain = less === isless ? order : order === Forward ? Lt(less) : ReverseOrdering(Lt(less))
    keyed = by === identity ? plain : By(by, plain)
    return rev === true ? ReverseOrdering(keyed) : keyed
end

check_combination(less, order::Ordering) = less === isless || order isa DirectOrdering ||
    error("`lt` cannot be combined with an `order` other than `Forward` or `Reverse`")
