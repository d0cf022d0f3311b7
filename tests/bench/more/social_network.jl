# A network of n people held as a Dict of Sets: triangles by intersection, friends of friends by
# union, and degrees of separation by breadth-first search.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

const Network = Dict{Int,Set{Int}}

function befriend!(network::Network, a, b)
    a == b && return
    push!(get!(Set{Int}, network, a), b)
    push!(get!(Set{Int}, network, b), a)
end

function count_triangles(network)
    shared = sum(length(friends ∩ network[friend])
                 for (person, friends) in network for friend in friends if person < friend)
    return shared ÷ 3
end

function suggestions(network, person)
    reachable = Set{Int}()
    for friend in network[person]
        union!(reachable, network[friend])
    end
    return delete!(setdiff!(reachable, network[person]), person)
end

function separations(network, source)
    distances = Dict(source => 0)
    queue = [source]
    while !isempty(queue)
        person = popfirst!(queue)
        for friend in network[person]
            haskey(distances, friend) && continue
            distances[friend] = distances[person] + 1
            push!(queue, friend)
        end
    end
    return distances
end

function run_kernel(n)
    rng = Lcg(1)
    network = Network()
    for person in 1:n
        foreach(_ -> befriend!(network, person, mod1(person + 1 + draw!(rng, 20), n)), 1:5)
        befriend!(network, person, 1 + draw!(rng, n))
    end
    suggested = sum(person -> length(suggestions(network, person)), keys(network))
    separation = sum(sum(values(separations(network, source))) for source in 1:5)
    return count_triangles(network) * 1_000_003 + suggested + separation
end

function main(arg)
    checksum = run_kernel(parse(Int, arg))
    best = Inf
    for _ in 1:3
        start = time_ns()
        run_kernel(parse(Int, arg)) == checksum || error("checksum changed between runs")
        best = min(best, (time_ns() - start) / 1e9)
    end
    println(checksum)
    println(stderr, "seconds=", best)
end

main(isempty(ARGS) ? "5000" : ARGS[1])
