# What @snoop records. docs/snoop.md says what each figure measures.
#
# The natives in runtime/natives/snoop/ build these structs, filling each field by its name.

@unobserved

const PHASES = ccall(:vitrolib_phase_names, Any, ())
const COUNTS = (:inferred, :compiled, :invalidated)
const TIERS = (:interpreted, :quick, :optimized, :dispatch, :c)
const INFERENCE_PARTS = (:matching, :constants, :rest)

# Points to the runtime's log of one stretch of a program.
const Recording = Buffer{:recording}

"""
One compilation, and the `seconds` that the program waited for it, with everything inferred for it.
Its `trigger` is `:toplevel`, `:call`, `:loop`, `:invalidation` or `:hot`, and happened at `file`
and `line`. Its `tier` is `:quick`, `:optimized` or `:constant`. Optimized code may have come from
the cache (`is_cached`), or have taken `background` seconds on the other thread.
"""
struct Compilation
    name::String
    seconds::Float64
    trigger::Symbol
    file::Symbol
    line::Int
    tier::Symbol
    is_cached::Bool
    background::Float64
end

"The compiler's time on one instance, without its callees: `seconds`, and its six parts."
struct InstanceCost
    name::String
    seconds::Float64
    infer::Float64
    optimize::Float64
    codegen::Float64
    llvm_opt::Float64
    llvm_emit::Float64
    link::Float64
    compilations::Vector{Any}
    file::Symbol
    line::Int
    is_library::Bool
    instance::MethodInstance
end

"The sum over a method's `instances`, of which `compiled` were compiled and not only inferred."
struct MethodCost
    name::String
    seconds::Float64
    instances::Int
    compiled::Int
    file::Symbol
    line::Int
    is_library::Bool
end

"""
The time in one LLVM pass, whose `phase` is `:llvm_opt` or `:llvm_emit`. The rows for time outside
passes have `:setup` and `:rest` there.
"""
struct PassCost
    name::String
    seconds::Float64
    phase::Symbol
    runs::Int
end

"""
The inference of one callee, called at `file` and `line`. Its seconds are `inclusive` and
`exclusive` of its `children`. `is_constants` marks a second look at it, for constant arguments.
"""
struct InferenceNode
    name::String
    inclusive::Float64
    exclusive::Float64
    is_constants::Bool
    file::Symbol
    line::Int
    children::Vector{Any}
end

"A definition or an instance, with the instances that fell because of it: `count` in all."
struct Invalidation
    name::String
    file::Symbol
    line::Int
    was_native::Bool
    count::Int
    children::Vector{Any}
end

"Something that the compiler met `count` times at one place, such as the limit called `name`."
struct Note
    name::Symbol
    kind::Symbol
    instance::String
    is_library::Bool
    file::Symbol
    line::Int
    amount::Int
    count::Int
end

"""
What one of your lines cost while it ran, with all the library's code that it called: `seconds`,
allocated `bytes`, and the `dynamic_calls` of compiled code. Its text is `code`.
"""
struct LineCost
    file::Symbol
    line::Int
    seconds::Float64
    bytes::Int
    dynamic_calls::Int
    code::String
end

"A problem of some `kind`, in plain words. Its `cause` is at `file` and `line`, and called `name`."
struct Diagnosis
    kind::Symbol
    cause::Symbol
    name::Symbol
    file::Symbol
    line::Int
    message::String
    advice::String
end

"""
What `@snooped` returns.

- `value`: the expression's; `mode`: the compile mode; `wall`: the seconds it took
- `phases`: a named tuple of seconds that add up to `wall`
- `tiers`: a named tuple of seconds that add up to `phases.run`, from so many `samples`
- `lines`: yours, costliest first, each with its `seconds`, `bytes` and `dynamic_calls`
- `background`: the seconds that the other thread spent optimizing, which are no part of `wall`
- `counts`: how many instances were `inferred`, `compiled` and `invalidated`
- `instances`, `methods`, `passes`: costliest first, each with a `name` and exclusive `seconds`
- `compilations`: in order, each with its `trigger` and `tier`
- `inference`: a tree, with `inclusive`, `exclusive` and `children`
- `inference_parts`: its seconds in method `matching`, in `constants` and in the `rest`
- `invalidations`: a tree for each definition that caused any
- `limits`: those that were hit, and where
- `diagnoses`: each with a `kind`, a `cause`, a `message` and `advice`
"""
struct SnoopRecord
    value::Any
    mode::Symbol
    wall::Float64
    phases::NamedTuple{PHASES,NTuple{length(PHASES),Float64}}
    tiers::NamedTuple{TIERS,NTuple{length(TIERS),Float64}}
    samples::Int
    lines::Vector{Any}
    background::Float64
    counts::NamedTuple{COUNTS,NTuple{length(COUNTS),Int}}
    instances::Vector{Any}
    methods::Vector{Any}
    passes::Vector{Any}
    compilations::Vector{Any}
    inference::InferenceNode
    inference_parts::NamedTuple{INFERENCE_PARTS,NTuple{3,Float64}}
    invalidations::Vector{Any}
    limits::Vector{Any}
    diagnoses::Vector{Any}
    recording::Recording
end

recorded_notes(recording::Recording, kind::Symbol) =
    ccall(:vitrolib_recorded_notes, Any, (Recording, Symbol), recording, kind)::Vector{Any}

function make_record(recording::Recording, @nospecialize(value))
    (; mode, wall, phases, counts, samples) =
        ccall(:vitrolib_recorded_totals, Any, (Recording,), recording)
    compilations = ccall(:vitrolib_recorded_compilations, Any, (Recording,), recording)
    background = 0.0
    for compilation in compilations
        background += compilation.background
    end
    record = SnoopRecord(
        value, mode, wall, phases, ccall(:vitrolib_recorded_tiers, Any, (Recording,), recording),
        samples, ccall(:vitrolib_recorded_lines, Any, (Recording,), recording), background, counts,
        ccall(:vitrolib_recorded_instances, Any, (Recording,), recording),
        ccall(:vitrolib_recorded_methods, Any, (Recording,), recording),
        ccall(:vitrolib_recorded_passes, Any, (Recording,), recording),
        compilations,
        ccall(:vitrolib_recorded_inference, Any, (Recording,), recording),
        ccall(:vitrolib_recorded_inference_parts, Any, (Recording,), recording),
        ccall(:vitrolib_recorded_invalidations, Any, (Recording,), recording),
        recorded_notes(recording, :limit), Any[], recording)
    diagnose!(record)
    return record
end
