# The module Base.Sort: the values of the keyword `alg`.
#
# A stable sort keeps the promises of all of these, so each selects the one in base/sorting.

export Algorithm, InsertionSort, QuickSort, MergeSort, PartialQuickSort
export DEFAULT_STABLE, DEFAULT_UNSTABLE

"The supertype of sorting algorithms. A subtype defines `sort!(v, low, high, algorithm, order)`."
abstract type Algorithm end

struct InsertionSortAlg <: Algorithm end
struct QuickSortAlg <: Algorithm end
struct MergeSortAlg <: Algorithm end
struct DefaultStable <: Algorithm end
struct DefaultUnstable <: Algorithm end

"`PartialQuickSort(k)`, as the `alg` of a sort, promises only the position or range `k`."
struct PartialQuickSort{K<:Union{Integer,OrdinalRange}} <: Algorithm
    k::K
end

"A value for the `alg` of a sort, which is stable whichever is chosen."
const InsertionSort = InsertionSortAlg()

"A value for the `alg` of a sort, which is stable whichever is chosen."
const QuickSort = QuickSortAlg()

"A value for the `alg` of a sort, which is stable whichever is chosen."
const MergeSort = MergeSortAlg()

const DEFAULT_STABLE = DefaultStable()
const DEFAULT_UNSTABLE = DefaultUnstable()

"The algorithm that sorts `v` unless another is asked for."
defalg(v) = DEFAULT_STABLE

const LibraryAlgorithm =
    Union{InsertionSortAlg,QuickSortAlg,MergeSortAlg,PartialQuickSort,DefaultStable,DefaultUnstable}

function Base.sort!(v::AbstractVector, low::Integer, high::Integer, ::LibraryAlgorithm,
                    order::Ordering, scratch::Union{AbstractVector,Nothing} = nothing)
    sort!(view(v, low:high); order)
    return v
end

Base.sort!(v::AbstractVector, alg::Algorithm, order::Ordering) =
    (sort!(v, firstindex(v), lastindex(v), alg, order); v)
