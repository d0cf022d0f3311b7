# Small programs that use dictionaries, sets, sorting and iterators together, as scripts do.
text = "the quick brown fox jumps over the lazy dog and the quick cat"
counts = Dict{String,Int}()
for word in split(text)
    counts[word] = get(counts, word, 0) + 1
end
for (rank, (word, n)) in enumerate(first(sort(collect(counts); by = ((w, n),) -> (-n, w)), 3))
    println(rank, ". ", rpad(word, 6), n)
end
anagrams = Dict{String,Vector{String}}()
for word in ["listen", "silent", "google", "enlist", "gogole", "cat"]
    push!(get!(Vector{String}, anagrams, join(sort(collect(word)))), word)
end
println(sort(collect(values(anagrams)); by = length, rev = true))

function distances(walls, start, limits)
    steps = Dict(start => 0)
    queue = [start]
    while !isempty(queue)
        here = popfirst!(queue)
        for move in ((0, 1), (1, 0), (0, -1), (-1, 0))
            there = here .+ move
            all(1 .<= there .<= limits) && there ∉ walls && !haskey(steps, there) || continue
            steps[there] = steps[here] + 1
            push!(queue, there)
        end
    end
    return steps
end
steps = distances(Set((2, j) for j in 1:3), (1, 1), (4, 4))
println(findmax(steps), " ", length(steps), " ", typeof(steps))

function life(cells)
    around = [cell .+ d for cell in cells for d in Iterators.product(-1:1, -1:1) if d != (0, 0)]
    tally = mergewith(+, (Dict(cell => 1) for cell in around)...)
    return Set(cell for (cell, n) in tally if n == 3 || (n == 2 && cell in cells))
end
glider = Set([(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)])
println(foldl((cells, _) -> life(cells), 1:4; init = glider) == Set(cell .+ 1 for cell in glider))

const MEMO = Dict{Int,BigInt}()
fib(n) = n < 2 ? big(n) : get!(() -> fib(n - 1) + fib(n - 2), MEMO, n)
println(fib(100))

orderings(xs) = length(xs) <= 1 ? [xs] : [[x; p] for x in xs for p in orderings(setdiff(xs, x))]
println(orderings([1, 2, 3]))
subsets(xs) = foldl((sets, x) -> [sets; [[s; x] for s in sets]], xs; init = [eltype(xs)[]])
println(subsets([:a, :b]))

students = [(name = "Ada", marks = [91, 78]), (name = "Bo", marks = [64, missing]), (name = "Cy", marks = [85, 84])]
average(s) = sum(skipmissing(s.marks)) / count(!ismissing, s.marks)
println([s.name => average(s) for s in sort(students; by = average, rev = true)], " ", argmin(average, students).name)
names, averages = zip(((s.name, average(s)) for s in students)...)
println(names, averages, extrema(averages), Dict(zip(names, averages))["Bo"])

readings = [3, 4, 4, 2, 2, 2, 7]
println([b - a for (a, b) in zip(readings, Iterators.drop(readings, 1))], map(sum, Iterators.partition(readings, 3)))
println(argmax(x -> count(==(x), readings), unique(readings)), " ", invperm(sortperm(readings)), " ", readings[sortperm(readings)[end-1:end]])
primes = Iterators.filter(n -> all(n % d != 0 for d in 2:isqrt(n)), Iterators.countfrom(2))
println(first(primes, 6), sum(Iterators.takewhile(<(50), primes)), first(Iterators.drop(primes, 20)))
println(collect(Iterators.take(Iterators.accumulate(*, primes), 4)), collect(Iterators.reverse(eachindex("aé!"))))

config = Dict("name" => "run", "sizes" => [1, 2], "solver" => Dict("tolerance" => 1e-6))
variant = deepcopy(config)
variant["solver"]["tolerance"] /= 10
println(typeof(config), " ", config["solver"], " ", variant == config, " ", sort!(collect(keys(variant))))
solve(; tolerance = 1.0, options...) = (; tolerance, options..., given = length(options))
println(solve(; Dict(:tolerance => 0.1)..., verbose = true))
