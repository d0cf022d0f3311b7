# Diagnoses of a slow run. The samples say which lines cost, and only then is the compiler asked why,
# so it does not matter when the code was compiled. docs/snoop.md lists the thresholds.

@unobserved

const MANY_CALLS = 1000
const SECONDS_OF_A_CALL = 2e-8
const MUCH_DISPATCHING = 1e-3  # in seconds, as in a few splats of a long array

# A line's cost while one compiled instance was `running` for it. The line itself is in `caller`,
# which is nothing if that is interpreted.
struct Tally
    file::Symbol
    line::Int
    caller::Union{InstanceHandle,Nothing}
    running::InstanceHandle
    seconds::Float64
    dispatching::Float64
    on_large_arrays::Float64
    bytes::Int
    dynamic_calls::Int
    makes_garbage::Bool
    mixes_numbers::Bool
end

# An access that goes along a row, and the user's lines in its loop.
struct RowWalk
    file::Symbol
    line::Int
    loop_lines::Vector{Any}
end

# All that one cause has cost. `first` is where that was most, as the costliest tallies come first.
mutable struct Finding
    const kind::Symbol
    const cause::Instability
    const symptom::Union{Symptom,Nothing}
    const first::Tally
    last::Tally
    seconds::Float64
    bytes::Int
    dynamic_calls::Int
end

struct Inquiry
    record::SnoopRecord
    findings::Vector{Any}
    answers::Vector{Any}  # each a question, an instance, and the compiler's rows
end

row_walks(instance::InstanceHandle) =
    ccall(:vitrolib_row_walks, Any, (InstanceHandle,), instance)::Vector{Any}

# Code that no longer compiles, as after a redefinition, gives no answer.
function ask(inquiry::Inquiry, question::Function, instance::Union{InstanceHandle,Nothing})
    instance === nothing && return Any[]
    for (asked, about, rows) in inquiry.answers
        asked === question && about === instance && return rows
    end
    rows = try
        question(instance)
    catch problem
        problem isa InterruptException && rethrow()
        Any[]
    end
    push!(inquiry.answers, (question, instance, rows))
    return rows
end

is_on_line(row::Any, tally::Tally) =
    row.file === Symbol("") || row.file === tally.file && row.line == tally.line

function add_finding!(inquiry::Inquiry, kind::Symbol, cause::Instability,
                      symptom::Union{Symptom,Nothing}, tally::Tally)
    cause.file === Symbol("") && (cause = placed_at(cause, tally))
    is_by_name = cause.kind in (:untyped_global, :abstract_field, :boxed_capture)
    for finding in inquiry.findings
        known = finding.cause
        known.kind === cause.kind && (known.name === cause.name || kind === :allocation_in_loop) &&
            known.file === cause.file && (is_by_name || known.line == cause.line) || continue
        finding.last === tally && return
        finding.last = tally
        finding.seconds += tally.seconds
        finding.bytes += tally.bytes
        finding.dynamic_calls += tally.dynamic_calls
        return
    end
    push!(inquiry.findings, Finding(kind, cause, symptom, tally, tally, tally.seconds, tally.bytes,
                                    tally.dynamic_calls))
end

# Blames what `fits` in the line's own instance, or failing that in the one that ran. Returns
# whether anything did.
function blame!(fits::Function, inquiry::Inquiry, kind::Symbol, tally::Tally)
    for instance in (tally.caller, tally.running)
        is_explained = false
        for symptom in ask(inquiry, symptoms, instance)
            fits(symptom) || continue
            add_finding!(inquiry, kind, symptom.cause, symptom, tally)
            is_explained = true
        end
        is_explained && return true
    end
    return false
end

function find_row_walks!(inquiry::Inquiry, tally::Tally)
    for walk in ask(inquiry, row_walks, tally.running)
        walk.file === Symbol("") || tally.line in walk.loop_lines || continue
        cause = Instability(:row_walk, Symbol(""), walk.file, walk.line, "", "")
        add_finding!(inquiry, :row_walk, cause, nothing, tally)
    end
end

function inquire!(inquiry::Inquiry, tally::Tally)
    (; run, gc) = inquiry.record.phases
    dispatching = max(tally.dispatching, tally.dynamic_calls * SECONDS_OF_A_CALL)
    is_dynamic = (tally.dynamic_calls >= MANY_CALLS ÷ 4 || tally.dispatching >= MUCH_DISPATCHING) &&
                 dispatching >= 0.001run &&
                 blame!(symptom -> symptom.is_dynamic && is_on_line(symptom, tally), inquiry,
                        :dynamic_in_loop, tally)
    # Dynamic calls make garbage of their own.
    if tally.makes_garbage && !is_dynamic
        blame!(symptom -> symptom.cause.kind === :allocation && is_on_line(symptom, tally), inquiry,
               :allocation_in_loop, tally)
    end
    tally.seconds >= 0.02run || return
    tally.mixes_numbers && blame!(symptom -> symptom.is_accumulator, inquiry, :union_in_loop, tally)
    tally.on_large_arrays >= tally.seconds / 4 && find_row_walks!(inquiry, tally)
end

# With its share of the collections.
function seconds_on_line(record::SnoopRecord, tally::Tally)
    bytes = 0
    for cost in record.lines
        bytes += cost.bytes
    end
    for cost in record.lines
        is_on_line(cost, tally) && return cost.seconds + record.phases.gc * cost.bytes / bytes
    end
end

function is_costly(finding::Finding, record::SnoopRecord)
    (; run, gc) = record.phases
    finding.kind === :dynamic_in_loop &&
        return finding.dynamic_calls >= MANY_CALLS || finding.first.dispatching >= MUCH_DISPATCHING
    finding.kind === :allocation_in_loop &&
        return seconds_on_line(record, finding.first) >= 0.05 * (run + gc)
    return finding.seconds >= (finding.kind === :row_walk ? 0.2 : 0.05) * run
end

function dynamic_diagnosis(finding::Finding)
    (; cause, symptom) = finding
    is_here = finding.first.file === cause.file && finding.first.line == cause.line
    amount = finding.dynamic_calls >= MANY_CALLS ? "$(finding.dynamic_calls) times" :
             "for $(format_seconds(finding.first.dispatching))"
    cost = "So methods were looked up at run time $amount" *
           (is_here ? "." : ", most at $(place(finding.first)).")
    isempty(symptom.obstacle) || (cost *= " A few type tests would do, but $(symptom.obstacle).")
    symptom.was_misguessed || return cause.kind, "$(cause_text(cause)). $cost", ADVICE[cause.kind]
    return :failed_guess,
           "The global $(quoted(String(cause.name))) keeps changing its type, so each guess at " *
           "it failed, and the loop was deoptimized until the compiler gave up guessing. $cost",
           "Keep it of one type, or make it a local variable of a function."
end

const SYNTAX_NAMES = (getindex = "a slice or a literal", vect = "a literal", materialize = "a broadcast")

# Its cause, message and advice.
function diagnosis_words(finding::Finding)
    cause = finding.cause
    finding.kind === :dynamic_in_loop && return dynamic_diagnosis(finding)
    finding.kind === :union_in_loop &&
        return cause.kind, "$(cause_text(cause)). So a hot loop has to test which it is.",
               ADVICE[cause.kind]
    finding.kind === :allocation_in_loop &&
        return cause.kind,
               "A hot loop allocates a new $(quoted(cause.type)) each time, in " *
               "$(get(SYNTAX_NAMES, cause.name, quoted(String(cause.name)))): " *
               "$(format_bytes(finding.bytes)) in all, which is garbage at once.",
               "Allocate it once before the loop and fill it with `.=`, use `@views` for a " *
               "slice, or use a tuple."
    return cause.kind,
           "A hot loop walks an array along its rows, but it is each column that lies together " *
           "in memory, so most of each cache line goes unused.",
           "Swap the loops, so that the innermost one changes the first index."
end

function diagnose_run!(record::SnoopRecord)
    inquiry = Inquiry(record, Any[], Any[])
    for tally in ccall(:vitrolib_recorded_tallies, Any, (Recording,), record.recording)
        inquire!(inquiry, tally)
    end
    findings = inquiry.findings
    # A run too short for a sample still has its counts.
    cost(finding) = max(finding.seconds, finding.dynamic_calls * SECONDS_OF_A_CALL) *
                    (finding.kind === :union_in_loop ? 0.1 : 1.0)
    while !isempty(findings)
        worst = 1
        for i in 2:length(findings)
            cost(findings[i]) > cost(findings[worst]) && (worst = i)
        end
        finding = popat!(findings, worst)
        is_costly(finding, record) || continue
        cause, message, advice = diagnosis_words(finding)
        (; name, file, line) = finding.cause
        push!(record.diagnoses, Diagnosis(finding.kind, cause, name, file, line, message, advice))
    end
end
