# Compiled loops keep ranges, tuples, small unions and objects that do not escape out of the heap.
using Test

struct Point
    x::Float64
    y::Float64
end
struct Labelled
    name::String
    weight::Int
end
mutable struct Counter
    count::Int
end

mutable struct Slot
    value::Union{Nothing,Int}
end

function total(f, items, rounds)
    sum = 0.0
    for _ in 1:rounds, item in items
        sum += f(item)
    end
    return sum
end

maybe(i) = i % 3 == 0 ? nothing : i % 3 == 1 ? i : i / 2
with_keyword(x; scale = 2) = x * scale
function counted(i)
    counter = Counter(i)
    counter.count += 1
    return counter.count
end

# The bytes that a thousand more rounds cost, so that what one call boxes does not count.
function bytes_per_round(f, items)
    @snooped compile=:all total(f, items, 1)
    few = @allocated total(f, items, 1)
    return (@allocated total(f, items, 1001)) - few
end

for (f, items) in Any[(identity, 1:1000),
                      (identity, 1000:-3:1),
                      (identity, (1.0, 2.0, 3.0)),
                      (identity, (1, 2.5, 0x03)),
                      (identity, ntuple(i -> 1000i, 100)),
                      (p -> p.x * p.y, [Point(i, 2i) for i in 1:100]),
                      (l -> l.weight, [Labelled("a", 1000i) for i in 1:100]),
                      (((i, p),) -> i * p.x, enumerate([Point(i, 2i) for i in 1:100])),
                      (i -> something(maybe(i), 0), 1000:1100),
                      (i -> with_keyword(i; scale = 1.5), 1000:1100),
                      (counted, 1000:1100),
                      (i -> i in [1003, 1005], 1000:1100),
                      (i -> [i, 2i, 3i, 4i][1+i&3], 1000:1100),
                      (s -> s.value = something(s.value, 1000) + 1, [Slot(nothing), Slot(5000)])]
    @test bytes_per_round(f, items) == 0
end
@test bytes_per_round(i -> length(string(i)), 1:10) > 0

@testset "long tuples and short literals stay off the heap" begin
    function smooth(weights, trips)
        levels = weights
        for x in 1:trips
            levels = reverse(Base.setindex(levels .* 0.5 .+ x .* weights, 1.0, 3))
            levels = map(abs, (Base.tail(levels)..., 2.0))
        end
        return sum(levels)
    end
    row_sums(rows) = sum(i -> rows[i%2+1][i], 1:500)
    literal(n) = sum(i -> minimum([i, 7, n]) + sum([i, 2]), 1:n)
    for (f, args) in ((smooth, (ntuple(float, 33), 100)), (smooth, (ntuple(float, 500), 100)),
                      (row_sums, ([ntuple(float, 500) for _ in 1:2],)), (literal, (1000,)))
        @test @ballocated($f($args...), seconds = 0.01) <= 32
    end
end
