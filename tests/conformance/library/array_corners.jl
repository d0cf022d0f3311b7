# Less usual arguments: what is empty, shared, mixed, missing, long or circular.
using LinearAlgebra: dot

v = [1, 2, 3]
println(@.(v + [k^2 for k = 1:3]), @.(v * [j for j in v if j > 0]), @. let w = v + 1; w * v end)

@show size([;;]) size(Int[;;;]) collect(zip((), 1:2)) collect(enumerate(())) Dict(zip((), [1]))
@show size(collect(Iterators.product((), 1:2))) findall(Returns(false), Dict(1.5 => 2))
@show nextind(v, 1) prevind(v, 3) nextind([1 2; 3 4], CartesianIndex(2, 2))
@show prevind([1 2; 3 4], CartesianIndex(1, 2)) nextind((a = 1,), 1)

# Which results are their argument.
m, bits = [1 2; 3 4], trues(2, 2)
println(map(f -> f(v) === v, (a -> reshape(a, 3), a -> reshape(a, :), vec, +, real, repeat)))
println((reshape(m, Val(2)) === m, reshape(bits, 2, 2) === bits))
@show sum(reshape([v, v], 2, 1); dims = 2)[1] === v push!(reshape(v, 3), 4) v

@show zero([1, missing, 3]) zero(Real[1, 2.5]) [true, missing] .\ 2 (1, 2) ⊊ [1, missing]
@show foldr(-, skipmissing([1, missing, 3])) last(pairs([missing, 2.5]), 2)
@show dot((1, 2), skipmissing([missing, 3, 4])) unique(abs, x for x in -1:1)
@show findlast(isodd, x^2 for x in v) Int8[100 100; 100 1]^big(2)
@show join.(eachcol(transpose(['a' 'b'; 'c' 'd']))) join.(eachrow(["a" "b"]'))

# The element types of reductions along dimensions.
for a in (Any[1 2.5; 3 4], Real[1 2.5; 3 4], Integer[1 0x02; true 4], [missing 1; 2 3],
          Union{Int,Float64}[1 2; 3 4], AbstractFloat[1f0 2.0; 3f0 4f0])
    println(map(reduction -> reduction(a; dims = 1), (sum, prod, maximum, minimum, extrema)))
    println(findmax(a; dims = 1)[1], sum(abs, a; dims = 2), cumsum(a; dims = 3))
end
@show maximum(inv, Real[1 2; 3 4]; dims = 1) reduce(*, Any[1 2; 3 4]; dims = 1)
@show accumulate(/, Number[1 2; 3 0.5]; init = 3)

# Long sums are taken by halves.
tenths = fill(0.1f0, 300_000)
for total in (sum(skipmissing(tenths)), sum(abs, skipmissing([tenths; missing])),
              sum(reshape(tenths, 2, :); dims = (1, 2))[1], sum(reshape(tenths, 1, :); dims = 2)[1],
              cumsum([tenths; missing])[end-1], real(cumsum(complex(tenths))[end]))
    print(round(total), " ")
end
println()

# A tuple counts as a level of a cycle.
ring = Any[]
link = (1, (ring,))
push!(ring, link)
println(ring, " ", link)

# Overlapping views.
for write! in (copyto!, (to, from) -> to .= from, (to, from) -> to .+= from .* 10),
    (f, g) in ((identity, adjoint), (a -> view(a, 1:2, 1:2), a -> view(a, 2:3, 2:3)'),
               (vec, a -> view(a, 9:-1:1)),
               (a -> view(a, :, 1), a -> view(collect(11:19), view(a, 3:-1:1))))
    a = [2 3 1; 1 5 4; 3 9 7]
    write!(f(a), g(a))
    print(a)
end
indices = [2, 3, 1]
indices[indices] .= [7, 8, 9]
println(indices)
