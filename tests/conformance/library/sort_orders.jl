# Base.Order, the keyword `alg`, and which pairs a sort may compare.
using Base.Order

struct ByLength <: Ordering end
Base.Order.lt(::ByLength, a, b) = length(a) < length(b)

words = ["ccc", "a", "dddd", "bb"]
for order in (ByLength(), ReverseOrdering(ByLength()), By(last, Reverse), Lt(>), Forward, Reverse)
    sorted = sort(words; order)
    println(sorted, sortperm(words; order), sort(words; order, rev = true, by = reverse))
    println(issorted(sorted; order), issorted(words, order), partialsort(words, 2; order))
    println(searchsorted(sorted, "bb"; order), searchsortedfirst(sorted, "bb", 1, 4, order))
end
@show Forward ord(isless, abs, true) ord(<, identity, nothing) lt(Perm(Forward, [2, 2]), 1, 2)
@show parentmodule(Base.Order) ReverseOrdering(Reverse) === Forward
println(try sort(words; lt = <, order = ByLength()) catch e; typeof(e) end)

numbers = [mod(37i, 101) for i in 1:100]
for alg in (InsertionSort, QuickSort, MergeSort, Base.Sort.DEFAULT_STABLE, PartialQuickSort(1:3))
    println(sort(numbers; alg)[1:3], sortperm(numbers; alg, rev = true)[1:3])
end
@show sort!([3, 2, 1], 1, 2, InsertionSort, Forward) sort([4 3; 2 1]; dims = 1, alg = MergeSort)
@show partialsortperm!(zeros(Int, 100), numbers, 1:2)

struct SelectionSort <: Base.Sort.Algorithm end
function Base.sort!(v::AbstractVector, low::Integer, high::Integer, ::SelectionSort, o::Ordering)
    print("selecting ")
    for i in low:high, j in i+1:high
        lt(o, v[j], v[i]) && ((v[i], v[j]) = (v[j], v[i]))
    end
    return v
end
println(sort(words; alg = SelectionSort(), by = length, rev = true))
println(sortperm(words; alg = SelectionSort()))

# All keys are distinct, so no two sets need comparing.
rows = [(k, Set([k])) for k in numbers]
@show first.(sort(rows))[1:5] first(partialsort(rows, 50)) sortperm(rows; rev = true)[1:3]

# One item is unique, and equal to the rest, whatever the function.
@show allunique(error, [1]) allequal(error, [1]) unique!(error, [1])
