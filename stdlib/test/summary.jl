# Counting the results of a test set, and the table that the outermost one prints.

"The results of a test set: its own, and `cumulative` ones, of the sets inside it."
struct TestCounts
    customized::Bool
    passes::Int
    fails::Int
    errors::Int
    broken::Int
    cumulative_passes::Int
    cumulative_fails::Int
    cumulative_errors::Int
    cumulative_broken::Int
    duration::String
end

const COLUMNS = ("Pass", "Fail", "Error", "Broken")

totals(counts::TestCounts) =
    Int[counts.passes + counts.cumulative_passes, counts.fails + counts.cumulative_fails,
        counts.errors + counts.cumulative_errors, counts.broken + counts.cumulative_broken]

has_failures(counts::TestCounts) = totals(counts)[2] + totals(counts)[3] > 0

"The `TestCounts` of a test set. One of your own is counted in the summary if it has a method."
get_test_counts(set::AbstractTestSet) =
    TestCounts(false, 0, 0, 0, 0, 0, 0, 0, 0, format_duration(set))

function get_test_counts(set::DefaultTestSet)
    own, inner = Int[set.n_passed, 0, 0, 0], Int[0, 0, 0, 0]
    for result in set.results
        if result isa AbstractTestSet
            inner += totals(get_test_counts(result))
        else
            own[result isa Fail ? 2 : result isa Error ? 3 : 4] += 1
        end
    end
    counts = TestCounts(true, own..., inner..., format_duration(set))
    set.anynonpass = has_failures(counts)
    return counts
end

"How long a test set took, as the summary shows it."
format_duration(::AbstractTestSet) = "?s"

function format_duration(set::DefaultTestSet)
    set.time_end === nothing && return ""
    minutes, tenths = divrem(round(Int, 10 * (set.time_end - set.time_start)), 600)
    rest = string(tenths ÷ 10, ".", tenths % 10, "s")
    return minutes == 0 ? rest : string(minutes, "m", lpad(rest, 5, '0'))
end

"The results and inner sets that a test set has kept."
results(::AbstractTestSet) = ()
results(set::DefaultTestSet) = set.results

"Whether the summary lists the sets inside this one even if all passed."
print_verbose(::AbstractTestSet) = false
print_verbose(set::DefaultTestSet) = set.verbose

function list_sets!(rows::Vector{Pair{String,TestCounts}}, set::AbstractTestSet, depth::Int)
    counts = get_test_counts(set)
    push!(rows, "  "^depth * set.description => counts)
    print_verbose(set) || has_failures(counts) || return rows
    for inner in results(set)
        inner isa AbstractTestSet && list_sets!(rows, inner, depth + 1)
    end
    return rows
end

"Prints the table of a test set's results."
function print_test_results(top::AbstractTestSet)
    rows = list_sets!(Pair{String,TestCounts}[], top, 0)
    title, all_counts = "Test Summary:", rows[1].second
    label_width = maximum(row -> textwidth(row.first), rows; init = textwidth(title))
    shown = findall(>(0), totals(all_counts))
    has_time = !(top isa DefaultTestSet) || top.showtiming
    headings = String[COLUMNS[shown]..., "Total", "Time"]
    function cells(counts::TestCounts)
        numbers = totals(counts)
        texts = String[numbers[i] > 0 ? string(numbers[i]) : "" for i in shown]
        push!(texts, string(sum(numbers)))
        return push!(counts.customized ? texts : fill!(texts, "x"), counts.duration)
    end
    widths = map((heading, cell) -> max(length(heading), length(cell)), headings, cells(all_counts))
    function print_row(label::String, texts::Vector{String})
        padded = map(lpad, texts, widths)
        has_time || (padded[end] = "")
        println(rpad(label, label_width), " | ", join(padded, "  "))
    end
    print_row(title, headings)
    for (label, counts) in rows
        print_row(label, cells(counts))
    end
    has_failures(all_counts) && top isa DefaultTestSet &&
        println("RNG of the outermost testset: ", top.rng)
    return nothing
end
