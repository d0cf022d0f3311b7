# Starting and ending a recording: @snoop and @snooped, and the command's options.

@unobserved

# The expansion starts and stops the clock with builtins alone, so that nothing of the library's is
# loaded on the expression's account. It reaches the rest through `invokelatest`, which a caller
# that is being compiled does not look into.
function recorded_code(mode::Any, ex::Any, on_stopping::Any, result::Any)
    start = :(foreign_call(:vitrolib_start_recording, $(Recording), $(Tuple{Any}), -1, $mode))
    stop = :(foreign_call(:vitrolib_stop_recording, Nothing, $(Tuple{Recording}), -1, recording))
    body = Expr(:tryfinally, ex, Expr(:block, stop, on_stopping))
    # A quoted block would put the expression on a line of this file.
    return Expr(:block, :(local recording = $start), :(local value = $body), result)
end

function mode_and_expression(args::Tuple)
    has_mode = length(args) == 2 && Meta.isexpr(args[1], :(=)) && args[1].args[1] === :compile
    has_mode || length(args) == 1 || error("usage: @snoop [compile=MODE] expression")
    return has_mode ? esc(args[1].args[2]) : nothing, esc(args[end])
end

"""
    @snooped [compile=MODE] expression

Runs the expression as `@snoop` does, and returns the record, a `Vitro.SnoopRecord`, instead of
printing it.
"""
macro snooped(args...)
    return recorded_code(mode_and_expression(args)..., nothing,
                         :(invokelatest($make_record, recording, value)))
end

"""
    @snoop [compile=MODE] expression

Runs the expression, compiling your methods at their first call, prints where the time went, and
returns the value. It prints the report even if the expression throws. `MODE` is `:auto`, `:yes`,
`:all` or `:min`, as for `--compile`.
"""
macro snoop(args...)
    return recorded_code(mode_and_expression(args)...,
                         :(invokelatest($print_recording, recording)), :value)
end

export @snoop, @snooped

function print_recording(recording::Recording)
    record = make_record(recording, nothing)
    Notebook.is_active && stdout === CONSOLE ? display(record) : print_report(stdout, record, "\n")
end

# The recording of --snoop, while it runs.
const WHOLE_RUN = Any[]

function begin_snooping()
    mode = compile_mode()
    push!(WHOLE_RUN, ccall(:vitrolib_start_recording, Recording, (Any,), mode))
    return nothing
end

# An empty `path` asks for the table on stderr. `ending` says how the run failed, if it did.
function end_snooping(path::String, ending::String)
    isempty(WHOLE_RUN) && return nothing
    recording = pop!(WHOLE_RUN)::Recording
    ccall(:vitrolib_stop_recording, Cvoid, (Recording,), recording)
    record = make_record(recording, nothing)
    isempty(path) ? print_report(stderr, record, "\n") :
                    invokelatest(write_record, path, record, basename(PROGRAM_FILE), ending)
    return nothing
end

"From now on, prints a `precompile` statement on stderr for each instance that is compiled."
trace_compiles!() = ccall(:vitrolib_trace_compiles, Cvoid, ())

print_compiled(@nospecialize(signature::Type)) = print(stderr, "precompile($signature)\n")
print_compiled(loop::String) = print(stderr, "# $(escape_string(loop))\n")
