# What gets compiled in mode auto, and how often.
using Test

compilations(record, name) = [i for i in record.instances if occursin(name, i.name)]
state(f) = only(methodinstances(f)).state

# A function that is hot from many short calls is compiled whole, and its loop is not.
function short_loop(n)
    total = 0
    for i in 1:n
        total += i * i
    end
    return total
end
const ANY_FUNCTION = Any[short_loop]
record = @snooped compile=:auto for _ in 1:20_000
    ANY_FUNCTION[1](20)
end
@test state(short_loop) == :native
@test isempty(compilations(record, "loop of short_loop"))

# A loop on untyped globals is compiled for their types, so it boxes nothing that it only reads.
weights = fill(0.5, 1000)
rounds = 2000
function weigh()
    total = 0.0
    for _ in 1:rounds, i in 1:length(weights)
        total += weights[i]
    end
    return total
end
@test weigh() == 10^6
@test (@allocated weigh()) < 10^4
record = @snooped compile=:auto @eval for i in 1:10^6
    global rounds, weights
    rounds += length(weights)
end
@test rounds == 2000 + 10^9
@test length(compilations(record, "loop of top-level code")) == 1

# Past function_size, a function starts as quick code in every mode. Callers that were compiled
# before it moves up get the same answers from the new code.
@noinline collatz(x) = x == 1 ? (0, 1.0) : (collatz(iseven(x) ? x ÷ 2 : 3x + 1)[1] + 1, 0.5)
@noinline steps(count) = sum(i -> collatz(i)[1], 1:count)
Vitro.limit!(:function_size, 10)
tiers(record) = [c.tier for c in record.compilations if startswith(c.name, "collatz")]
@test tiers(@snooped compile=:all steps(3)) == [:quick]
entry() = only(methodinstances(collatz)).cache.invoke
quick = entry()
answers = Set{Int}()
while entry() == quick
    push!(answers, steps(1000))
end
@test push!(answers, steps(1000)) == Set([59542])
