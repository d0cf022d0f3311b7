# Markov chains and a hidden Markov model.
states = [:sunny, :cloudy, :rainy]
P = [7//10 2//10 1//10
     3//10 4//10 3//10
     2//10 3//10 5//10]
@assert all(==(1), sum(P, dims = 2))

function gauss(A, b)
    M = [A b]
    n = size(M, 1)
    for k in 1:n
        p = k - 1 + argmax(abs.(M[k:end, k]))
        M[[k, p], :] = M[[p, k], :]
        M[k, :] /= M[k, k]
        for i in setdiff(1:n, k)
            M[i, :] .-= M[i, k] .* M[k, :]
        end
    end
    M[:, end]
end

eye(n) = [Int(i == j) for i = 1:n, j = 1:n]
A = vcat((P' - eye(3))[1:2, :], ones(Int, 1, 3))
stationary = gauss(A, [0, 0, 1])
println(stationary, " ", stationary' * P == stationary')
display(P^3); println()
display(round.(float(P)^50; digits = 5)); println()

E = [0.6 0.3 0.1; 0.3 0.4 0.3; 0.1 0.2 0.7]
function viterbi(obs, π₀, P, E)
    δ = log.(π₀) + log.(E[:, obs[1]])
    back = Matrix{Int}(undef, length(π₀), 0)
    for o in Iterators.drop(obs, 1)
        best, where = findmax(δ .+ log.(P), dims = 1)
        back = hcat(back, vec(getindex.(where, 1)))
        δ = vec(best) + log.(@view E[:, o])
    end
    path = [argmax(δ)]
    for column in reverse(collect(eachcol(back)))
        pushfirst!(path, column[first(path)])
    end
    path, maximum(δ)
end

obs = [1, 1, 2, 3, 3, 2, 1]
path, logp = viterbi(obs, stationary, P, E)
println(states[path], " ", round(logp, digits = 6))
forward = accumulate(obs[2:end]; init = stationary .* E[:, obs[1]]) do α, o
    (transpose(P) * α) .* E[:, o]
end
println(round.(sum.(forward), sigdigits = 3))
println((; zip(states, stationary)...))
