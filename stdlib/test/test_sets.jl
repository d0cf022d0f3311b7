# Test sets. Each result goes to the innermost open set, by `record`. When a set ends, `finish`
# hands it to the set around it, or reports if there is none. Users add both for sets of their own.

"The supertype of test sets. Each takes a description, and has `record` and `finish`."
abstract type AbstractTestSet end

"`record(set, result)` tells a test set the result of a test, or of a set inside it."
function record end

"Called when a test set ends. It gives the value of the `@testset`."
function finish end

const OPEN_SETS = AbstractTestSet[]

"The innermost open test set."
get_testset() = isempty(OPEN_SETS) ? FallbackTestSet() : OPEN_SETS[end]

"How many test sets are open."
get_testset_depth() = length(OPEN_SETS)

push_testset(set::AbstractTestSet) = (push!(OPEN_SETS, set); nothing)
pop_testset() = isempty(OPEN_SETS) ? FallbackTestSet() : pop!(OPEN_SETS)

@noinline report(@nospecialize(result::Result)) = record(get_testset(), result)

# Takes the results of tests outside any set, and throws at the first failure.
struct FallbackTestSet <: AbstractTestSet end

function record(::FallbackTestSet, @nospecialize(result))
    is_failure(result) || return result
    println(result, "\n")
    throw(FallbackTestSetException("There was an error during testing"))
end

finish(set::FallbackTestSet) = set

# The set of `@testset let`, which adds the values of its variables to each failure.
struct ContextTestSet <: AbstractTestSet
    parent::AbstractTestSet
    variables::Vector{Any}
end

record(set::ContextTestSet, @nospecialize(result)) = record(set.parent, result)

function record(set::ContextTestSet, result::Fail)
    context = join(("$name = $value" for (name, value) in set.variables), "\n" * " "^14)
    detail = result.detail * "\n     Context: " * context
    return record(set.parent, Fail(result.test_type, result.orig_expr, result.source, detail))
end

# Whether a `DefaultTestSet` prints its failures and its summary.
const TESTSET_PRINT_ENABLE = Ref(true)

"The usual test set. It counts passes, and keeps its other results and its inner sets in `results`."
mutable struct DefaultTestSet <: AbstractTestSet
    const description::String
    const results::Vector{Any}
    n_passed::Int
    anynonpass::Bool
    const verbose::Bool
    const showtiming::Bool
    const time_start::Float64
    time_end::Union{Float64,Nothing}
    const failfast::Bool
    rng::Any
end

function DefaultTestSet(description::AbstractString; verbose::Bool = false,
                        showtiming::Bool = true, failfast::Bool = inherits_failfast(),
                        rng = nothing)
    return DefaultTestSet(description, [], 0, false, verbose, showtiming, time(), nothing, failfast,
                          rng)
end

function inherits_failfast()
    parent = get_testset()
    parent isa DefaultTestSet && return parent.failfast
    return lowercase(get(ENV, "JULIA_TEST_FAILFAST", "")) in ("1", "t", "true", "y", "yes")
end

# Leaves all the open sets at once.
struct FailFastError <: Exception end

record(set::DefaultTestSet, result::Pass) = (set.n_passed += 1; result)

function record(set::DefaultTestSet, @nospecialize(result::Union{Result,AbstractTestSet}))
    push!(set.results, result)
    is_failure(result) || return result
    TESTSET_PRINT_ENABLE[] && println(set.description, ": ", result, "\n")
    set.failfast && throw(FailFastError())
    return result
end

failures_in(@nospecialize(result)) =
    result isa DefaultTestSet ? Any[f for inner in result.results for f in failures_in(inner)] :
    is_failure(result) ? Any[result] : Any[]

function finish(set::DefaultTestSet; print_results::Bool = TESTSET_PRINT_ENABLE[])
    set.time_end = time()
    if get_testset_depth() > 0
        record(get_testset(), set)
        return set
    end
    counts = get_test_counts(set)
    print_results && print_test_results(set)
    has_failures(counts) && throw(TestSetException(totals(counts)..., failures_in(set)))
    return set
end
