# Small numerical programs in the usual array style.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

function heat(n, steps)
    u = [i in (1, n) || j in (1, n) ? 1.0 : 0.0 for i in 1:n, j in 1:n]
    next = copy(u)
    for _ in 1:steps
        @views @. next[2:end-1, 2:end-1] =
            (u[1:end-2, 2:end-1] + u[3:end, 2:end-1] + u[2:end-1, 1:end-2] + u[2:end-1, 3:end]) / 4
        u, next = next, u
    end
    return u
end
display(heat(5, 6))

function solve(A, b)
    M = [float(A) b]
    n = size(A, 1)
    for k in 1:n
        pivot = k - 1 + argmax(abs.(M[k:end, k]))
        M[[k, pivot], :] = M[[pivot, k], :]
        M[k, :] ./= M[k, k]
        for i in setdiff(1:n, k)
            @views M[i, :] .-= M[i, k] .* M[k, :]
        end
    end
    return M[:, end]
end
p(round.(solve([2 1 -1; -3 -1 2; -2 1 2], [8, -11, -3]); digits = 9))

function life(board)
    around = sum(circshift(board, (i, j)) for i in -1:1, j in -1:1 if (i, j) != (0, 0))
    return (around .== 3) .| (board .& (around .== 2))
end
board = falses(5, 5)
board[CartesianIndex.([1, 2, 3, 3, 3], [2, 3, 1, 2, 3])] .= true
display((life ∘ life ∘ life ∘ life)(board))

function blur(image)
    inside = CartesianIndices(image)
    low, high = first(inside), last(inside)
    return [maximum(image[max(low, I - oneunit(I)):min(high, I + oneunit(I))]) for I in inside]
end
p(blur([1 0 0 0; 0 0 0 2; 0 0 0 0]))

data = [1.0 10; 2 30; 6 20]
centered = data .- sum(data; dims = 1) ./ size(data, 1)
p(centered' * centered / 2, sqrt.(sum(abs2, centered; dims = 1)), [row[2] / row[1] for row in eachrow(data)])
x = range(0, 1; length = 5)
p(sum((x[1:end-1] .^ 2 .+ x[2:end] .^ 2) .* diff(x)) / 2, x .^ (0:2)', [sum(view(x, i:i+1)) for i in 1:4])

function shortest(d)
    for k in axes(d, 1)
        d = min.(d, d[:, k] .+ d[k:k, :])
    end
    return d
end
p(shortest([0 3 Inf; Inf 0 1; 2 Inf 0]))

function mergesort(v)
    length(v) <= 1 && return collect(v)
    left, right = mergesort(@view v[begin:end÷2]), mergesort(@view v[end÷2+1:end])
    merged = empty(left)
    while !isempty(left) && !isempty(right)
        push!(merged, popfirst!(first(left) <= first(right) ? left : right))
    end
    return [merged; left; right]
end
p(mergesort([5, 2, 8, 1, 9, 3]), foldl((row, _) -> [0; row] + [row; 0], 1:5; init = [1]))
