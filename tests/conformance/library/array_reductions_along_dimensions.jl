# Reductions, running totals and slices along dimensions, and the element types they give.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

A = [1 5 3; 4 2 6]
T = reshape(1:24, 2, 3, 4)
p(sum(T; dims = 2), sum(T; dims = (1, 3)), maximum(T; dims = 3), sum(A; dims = 3), sum(1:4; dims = 1))
p(sum(zeros(0, 2); dims = 1), maximum(zeros(0, 2); dims = 2), thrown(() -> maximum(zeros(0, 2); dims = 1)))
p(sum(Any[1 2.5]; dims = 2), sum(Real[1 2.5]; dims = 1), sum([1 missing]; dims = 1), thrown(() -> sum(A; dims = 0)))
p(sum(A; dims = 2, init = 0.5), sum(UInt8[200 100]; dims = 2), sum(A .> 2; dims = 1), sum(sqrt, [4 9]; dims = 2))
p(reduce(max, A; dims = 1), mapreduce(abs2, +, A; dims = 2), prod(["a" "b"]; dims = 2), extrema(A; dims = 1))
p(typeof(any(A .> 2; dims = 1)), typeof(any([true false]; dims = 1)), count(A .> 2; dims = 2), count(A .> 2), sum(A .> 2))
p(findmax(A; dims = 1), argmin(A; dims = 2), argmax([1, 3]; dims = 1), sum(A'; dims = 1), sum(view(A, :, 2:3); dims = 2))
p(cumsum(Any[1, 2.5]), cumsum(Real[1, 2.5]), cumsum([1, missing]), cumprod(["a", "b"]), cumsum(x for x in 1:3))
p(accumulate(+, A), accumulate(/, [1, 2]), accumulate(+, [1, 2]; init = 0.5), accumulate(=>, [1, 2, 3]))
p(accumulate(min, A; dims = 2), cumprod(A; dims = 1), cumsum(T; dims = 3)[:, :, 4], thrown(() -> cumsum(A)))
p(cumsum([0.1, 0.2, 0.3]), cumsum(fill(0.1, 1000))[end], cumsum([[1], [2]]), cumsum(Float64[]), accumulate(*, (1, 2.0)))
p(diff(Int[]), diff(A; dims = 1), diff([0.5, 2]), thrown(() -> diff(A)), diff(0x01:0x03))
p(mapslices(x -> 2x, A; dims = 2), mapslices(sum, T; dims = (1, 2)), mapslices(x -> [x[1], 0.5], A; dims = 2))
p(sum(eachcol(A)), map(maximum, eachrow(A)), sum.(eachslice(T; dims = 3)), eachrow(A)[2], length(eachcol([1, 2])))
p(reverse(collect(T); dims = (1, 3))[:, :, 1], circshift(A, 1), circshift(1:3, -1), rotl90(A, 2), rotr90(A, 3))
p(permutedims(T, [2, 3, 1])[:, :, 2], thrown(() -> permutedims(A, (1, 1))), sort(A; dims = 2), vec(sum(A; dims = 1)))
