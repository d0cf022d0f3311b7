# A record as the one-screen report that @snoop prints. Each table shows its costliest rows.

@unobserved

const ROWS_SHOWN = 4
const TREE_ROWS_SHOWN = 6
const DEEPEST_INDENTED = 3 # a deeper row of a tree has its depth as a number
const DIAGNOSES_SHOWN = 3
const SMALLEST_SHARE = 0.005 # of the wall time, for a phase to get a row

function print_heading(io::IO, title::String, shown::Int = 0, count::Int = 0)
    print(io, '\n', title)
    shown < count && print(io, " (", shown, " of ", count, ')')
end

function print_headline(io::IO, record::SnoopRecord)
    (; wall, phases, counts) = record
    print(io, "@snoop: ", format_seconds(wall), " in mode ", record.mode, "; ")
    counts.inferred > 0 && print(io, counted(counts.inferred, "instance"), " inferred, ")
    print(io, counts.compiled == 0 ? "nothing was compiled" : "$(counts.compiled) compiled")
    counts.invalidated > 0 && print(io, ", ", counts.invalidated, " invalidated")
    isempty(record.instances) && return
    backend = phases.codegen + phases.llvm_opt + phases.llvm_emit + phases.link
    print_row(io, phases.infer + phases.optimize, wall, "inference", "infer and optimize")
    print_row(io, backend, wall, "codegen and LLVM", "codegen to link")
    print_tiers(io, record)
end

# Nothing is said if all the code was optimized on the spot.
function print_tiers(io::IO, record::SnoopRecord)
    quick = optimized = cached = 0
    for compilation in record.compilations
        quick += compilation.tier === :quick
        optimized += compilation.tier === :optimized
        cached += compilation.is_cached
    end
    quick == cached == 0 && record.background == 0 && return
    print(io, "\nTiers: ", quick, " quick, ", optimized, " optimized")
    cached > 0 && print(io, " (", cached, " from the cache)")
    record.background > 0 &&
        print(io, "; ", format_seconds(record.background), " more on the other thread")
end

function print_phases(io::IO, record::SnoopRecord)
    print_heading(io, "Phases")
    (; matching, constants, rest) = record.inference_parts
    small_names = String[]
    small_seconds = 0.0
    for i in 1:length(PHASES)
        name, seconds = String(PHASES[i]), record.phases[i]
        if seconds > 0 && seconds < SMALLEST_SHARE * record.wall
            push!(small_names, name)
            small_seconds += seconds
        elseif seconds > 0
            remark = name != "infer" ? "" :
                     "matching $(percent(matching, seconds))%, constants " *
                     "$(percent(constants, seconds))%, rest $(percent(rest, seconds))%"
            print_row(io, seconds, record.wall, name, remark)
        end
    end
    isempty(small_names) || print_row(io, small_seconds, record.wall, join(small_names, ", "))
end

const FEWEST_SAMPLES = 10  # below which the shares say nothing

function print_run(io::IO, record::SnoopRecord)
    record.samples >= FEWEST_SAMPLES && record.phases.run >= 0.05 * record.wall || return
    shares = String[]
    for i in 1:length(TIERS)
        share = percent(record.tiers[i], record.phases.run)
        share > 0 && push!(shares, "$(TIERS[i] === :c ? "C" : TIERS[i]) $share%")
    end
    print(io, "\nThe run: ", join(shares, ", "))
    print_lines(io, record.lines, ROWS_SHOWN, record.wall)
end

function line_remark(cost::LineCost)
    parts = String[]
    cost.bytes >= 1024 && push!(parts, format_bytes(cost.bytes))
    cost.dynamic_calls > 0 && push!(parts, "$(cost.dynamic_calls) dynamic")
    return join(parts, ", ")
end

function print_lines(io::IO, lines::Vector{Any}, most::Int, wall::Float64)
    shown = min(most, length(lines))
    shown > 0 || return
    is_one_file = all(i -> lines[i].file === lines[1].file, 1:shown)
    title = is_one_file ? "Lines of $(file_text(lines[1]))" : "Lines"
    print_heading(io, title, shown, length(lines))
    for i in 1:shown
        cost = lines[i]
        label = "$(is_one_file ? lpad(cost.line, 3) : place(cost))  $(cost.code)"
        print_row(io, cost.seconds, wall, label, line_remark(cost))
    end
end

names_of(rows::Vector{Any}, count::Int) = String[rows[i].name for i in 1:count]

function trigger_text(compilation::Compilation)
    compilation.trigger === :toplevel && return "top-level call"
    compilation.trigger === :loop && return "hot loop"
    compilation.trigger === :invalidation && return "after invalidation"
    compilation.trigger === :hot && return compilation.is_cached ? "from the cache" : "tier-up"
    return "call at $(place(compilation))"
end

function trigger_text(cost::InstanceCost)
    count = length(cost.compilations)
    count == 0 && return "only inferred"
    return string(count > 1 ? "$count times, last " : "", trigger_text(cost.compilations[end]))
end

function print_instances(io::IO, record::SnoopRecord)
    shown = min(ROWS_SHOWN, length(record.instances))
    shown > 0 && print_heading(io, "Instances", shown, length(record.instances))
    for i in 1:shown
        cost = record.instances[i]
        print_row(io, cost.seconds, record.wall, cost.name, trigger_text(cost),
                  names_of(record.instances, shown))
    end
end

function print_methods(io::IO, record::SnoopRecord)
    shown = min(ROWS_SHOWN - 1, length(record.methods))
    shown > 0 && print_heading(io, "Methods", shown, length(record.methods))
    for i in 1:shown
        cost = record.methods[i]
        print_row(io, cost.seconds, record.wall, cost.name,
                  "$(counted(cost.instances, "instance")), $(place(cost))",
                  names_of(record.methods, shown))
    end
end

function print_passes(io::IO, record::SnoopRecord)
    isempty(record.passes) && return
    rest = findfirst(pass -> pass.phase === :rest, record.passes)
    named = length(record.passes) - (rest !== nothing)
    shown = min(ROWS_SHOWN, named)
    print_heading(io, "LLVM passes", shown, named)
    for i in 1:shown
        pass = record.passes[rest !== nothing && i >= rest ? i + 1 : i]
        print_row(io, pass.seconds, record.wall, pass.name,
                  pass.phase === :setup ? "" : String(pass.phase))
    end
    rest === nothing ||
        print_row(io, record.passes[rest].seconds, record.wall, record.passes[rest].name)
end

# The `count` costliest nodes below `root`. No child costs more than its parent: they form a tree.
function costliest_nodes(root::InferenceNode, count::Int)
    chosen = Any[]
    frontier = Any[root.children[i] for i in 1:min(count, length(root.children))]
    while length(chosen) < count && !isempty(frontier)
        best = 1
        for i in 2:length(frontier)
            frontier[i].inclusive > frontier[best].inclusive && (best = i)
        end
        node = popat!(frontier, best)
        push!(chosen, node)
        for i in 1:min(count, length(node.children))
            push!(frontier, node.children[i])
        end
    end
    return chosen
end

function print_callees(io::IO, node::InferenceNode, chosen::Vector{Any}, wall::Float64, depth::Int)
    for child in node.children
        any(other -> other === child, chosen) || return
        kind = child.is_constants ? "for constants, " : ""
        indent = depth <= DEEPEST_INDENTED ? ' '^depth : lpad("$depth ", DEEPEST_INDENTED + 1)
        print_row(io, child.inclusive, wall, indent * child.name,
                  "$(kind)itself $(format_seconds(child.exclusive))",
                  String[indent * other.name for other in chosen])
        print_callees(io, child, chosen, wall, depth + 1)
    end
end

# It earns more of the screen when inference is a large part of the time.
function print_inference(io::IO, record::SnoopRecord)
    isempty(record.inference.children) && return
    count = record.phases.infer > record.wall / 4 ? TREE_ROWS_SHOWN : TREE_ROWS_SHOWN ÷ 2
    print_heading(io, "Inference, with callees")
    print_callees(io, record.inference, costliest_nodes(record.inference, count), record.wall, 0)
end

# Returns how many more rows may be printed.
function print_invalidation(io::IO, node::Invalidation, depth::Int, room::Int)
    remark = depth == 0 ? " defined at $(place(node)) invalidated $(node.count)" :
             node.was_native ? ", native" : ", inferred"
    indent = "  "^(depth + 1)
    width = max(20, report_width(io) - textwidth(remark) - length(indent))
    print(io, '\n', indent, shorten(node.name, width), remark)
    room -= 1
    for child in node.children
        room > 0 || break
        room = print_invalidation(io, child, depth + 1, room)
    end
    return room
end

function print_invalidations(io::IO, record::SnoopRecord)
    isempty(record.invalidations) && return
    print_heading(io, "Invalidations, by $(counted(length(record.invalidations), "definition"))")
    room = TREE_ROWS_SHOWN
    for root in record.invalidations
        room > 1 || return print(io, "\n  …")
        room = print_invalidation(io, root, 0, room)
    end
end

# Healthy code hits inline_cost all the time, so it gets no row.
function print_limits(io::IO, record::SnoopRecord)
    isempty(record.limits) && return
    calls_kept = 0
    notable = Any[]
    for note in record.limits
        note.name === :inline_cost ? (calls_kept += note.count) : push!(notable, note)
    end
    shown = min(ROWS_SHOWN - 1, length(notable))
    print_heading(io, "Limits hit", shown, length(notable))
    calls_kept > 0 && print(io, isempty(notable) ? ": only" : ", besides", " inline_cost, ",
                            counted(calls_kept, "time"))
    for i in 1:shown
        note = notable[i]
        times = note.count > 1 ? ", $(note.count) times," : ""
        print(io, "\n  ", shorten("$(note.name) at $(place(note))$times in $(note.instance)",
                                  report_width(io) - 2))
    end
end

function print_diagnosis(io::IO, diagnosis::Diagnosis)
    print_wrapped(io, "  ", "$(place(diagnosis)): $(diagnosis.message)")
    print_wrapped(io, "    Try: ", diagnosis.advice)
end

# The first of each cause, before the second of any.
function print_diagnoses(io::IO, record::SnoopRecord)
    chosen = Any[]
    for is_repeat in (false, true), diagnosis in record.diagnoses
        is_repeat && length(chosen) >= DIAGNOSES_SHOWN && break
        any(other -> is_repeat ? other === diagnosis : other.cause === diagnosis.cause, chosen) ||
            push!(chosen, diagnosis)
    end
    isempty(chosen) || print_heading(io, "Diagnosis", length(chosen), length(record.diagnoses))
    for diagnosis in chosen
        print_diagnosis(io, diagnosis)
    end
end

# It is written in one piece, because stderr has no buffer.
function print_report(destination::IO, record::SnoopRecord, ending::String)
    buffer = IOBuffer()
    io = IOContext(buffer, :displaysize => displaysize(destination))
    for section in (print_headline, print_phases, print_run, print_instances, print_methods,
                    print_passes, print_inference, print_invalidations, print_limits,
                    print_diagnoses)
        section(io, record)
    end
    print(destination, String(take!(buffer)) * ending)
end

Base.show(io::IO, record::SnoopRecord) = invokelatest(print_report, io, record, "")

# The parts of a record, at the prompt.

Base.show(io::IO, cost::Union{InstanceCost,MethodCost,PassCost}) =
    print(io, cost.name, ": ", format_seconds(cost.seconds))
Base.show(io::IO, compilation::Compilation) =
    print(io, compilation.name, ": ", format_seconds(compilation.seconds), ", ", compilation.tier,
          ", ", trigger_text(compilation))
Base.show(io::IO, cost::LineCost) =
    print(io, place(cost), ": ", format_seconds(cost.seconds), ", ", format_bytes(cost.bytes), ", ",
          counted(cost.dynamic_calls, "dynamic call"))
Base.show(io::IO, note::Note) = print(io, note.name, " at ", place(note), " in ", note.instance)
Base.show(io::IO, diagnosis::Diagnosis) =
    print(io, place(diagnosis), ": ", diagnosis.message, " Try: ", diagnosis.advice)
Base.show(io::IO, node::InferenceNode) =
    print(io, node.name, ": ", format_seconds(node.inclusive), ", itself ",
          format_seconds(node.exclusive))
Base.show(io::IO, node::Invalidation) = print(io, node.name, " invalidated ", node.count)

const TREE_ROWS_DISPLAYED = 30

function Base.show(io::IO, ::MIME"text/plain", node::InferenceNode)
    show(io, node)
    print_callees(io, node, costliest_nodes(node, TREE_ROWS_DISPLAYED), node.inclusive, 0)
end

function Base.show(io::IO, ::MIME"text/plain", node::Invalidation)
    show(io, node)
    room = TREE_ROWS_DISPLAYED
    for child in node.children
        room > 0 || break
        room = print_invalidation(io, child, 1, room)
    end
end
