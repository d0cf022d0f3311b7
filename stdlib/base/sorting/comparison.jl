# The keywords `lt`, `by`, `rev` and `order` as one function, and Base's names for orders.

export InsertionSort, QuickSort, MergeSort, PartialQuickSort

const Ordering = Order.Ordering
const Forward = Order.Forward
const Reverse = Order.Reverse
const ForwardOrdering = Order.ForwardOrdering
const ReverseOrdering = Order.ReverseOrdering
const By = Order.By
const Lt = Order.Lt
const Perm = Order.Perm
const lt = Order.lt
const ord = Order.ord
const Algorithm = Sort.Algorithm
const InsertionSort = Sort.InsertionSort
const QuickSort = Sort.QuickSort
const MergeSort = Sort.MergeSort
const PartialQuickSort = Sort.PartialQuickSort
const DEFAULT_STABLE = Sort.DEFAULT_STABLE
const DEFAULT_UNSTABLE = Sort.DEFAULT_UNSTABLE

# Called on two elements, says whether the first must come before the second. Unlike that of an
# `Ordering`, its type does not depend on the value of `rev`, so a sort is compiled once.
struct Comparison{L,B}
    lt::L
    by::B
    rev::Bool
end

function comparison(lt, by, rev::Union{Bool,Nothing}, order::Ordering)
    order === Forward && return Comparison{Typeof(lt),Typeof(by)}(lt, by, rev === true)
    order === Reverse && return comparison(lt, by, rev !== true, Forward)
    Order.check_combination(lt, order)
    return comparison((a, b) -> Order.lt(order, a, b), by, rev, Forward)
end

comparison(order::Ordering) = comparison(isless, identity, false, order)

@inline function (before::Comparison)(a, b)
    by = getfield(before, :by)
    getfield(before, :rev) && return getfield(before, :lt)(by(b), by(a))::Bool
    return getfield(before, :lt)(by(a), by(b))::Bool
end

# Whether the keyword `alg` names an algorithm that the program defines.
is_own_algorithm(alg) = !(alg::Algorithm isa Sort.LibraryAlgorithm)
