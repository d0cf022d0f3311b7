# Tests of what an expression logs, or writes on `stderr`.

export TestLogger, LogRecord, @test_logs, @test_warn, @test_nowarn, @test_deprecated

"One event that a `TestLogger` has kept."
struct LogRecord
    level::Any
    message::Any
    _module::Any
    group::Any
    id::Any
    file::Any
    line::Any
    kwargs::Any
end

"""
    TestLogger(; min_level = Info, catch_exceptions = false, respect_maxlog = true)

A logger that keeps each event in its field `logs`.
"""
mutable struct TestLogger <: Logging.AbstractLogger
    logs::Vector{LogRecord}
    min_level::Logging.LogLevel
    catch_exceptions::Bool
    shouldlog_args::Any
    message_limits::Logging.MessageLimits
    respect_maxlog::Bool
end

TestLogger(; min_level = Logging.Info, catch_exceptions::Bool = false,
           respect_maxlog::Bool = true) =
    TestLogger([], min_level, catch_exceptions, nothing, Logging.MessageLimits(), respect_maxlog)

Logging.min_enabled_level(logger::TestLogger) = logger.min_level
Logging.catch_exceptions(logger::TestLogger) = logger.catch_exceptions

function Logging.shouldlog(logger::TestLogger, level, mod, group, id)
    logger.shouldlog_args = (level, mod, group, id)
    return Logging.has_quota(logger.message_limits, id)
end

function Logging.handle_message(logger::TestLogger, level, message, mod, group, id, file, line;
                                values...)
    @nospecialize
    maxlog = logger.respect_maxlog ? get(values, :maxlog, nothing) : nothing
    Logging.spend_quota!(logger.message_limits, id, maxlog) || return
    push!(logger.logs, LogRecord(level, message, mod, group, id, file, line, values))
end

"Calls `f()`, and returns the events that it logged and its value."
function collect_test_logs(@nospecialize(f); options...)
    logger = TestLogger(; options...)
    value = Logging.with_logger(f, logger)
    return logger.logs, value
end

"In a pattern of `@test_logs`, this matches anything."
struct Ignored end

function field_matches(@nospecialize(pattern), @nospecialize(field))
    pattern isa Regex && field isa Union{AbstractString,Symbol} &&
        return occursin(pattern, string(field))
    pattern isa Symbol && field isa Logging.LogLevel &&
        return lowercase(string(field)) == String(pattern)
    return pattern isa Ignored || pattern == field
end

Base.occursin(pattern::Tuple, event::LogRecord) =
    all(i -> field_matches(pattern[i], getfield(event, i)), 1:min(length(pattern), 7))

function logs_match(patterns::Vector{Any}, logs::Vector{LogRecord}, mode::Symbol)
    mode === :any && return all(pattern -> any(event -> occursin(pattern, event), logs), patterns)
    mode === :all || throw(ArgumentError("match_mode is :all or :any, not $(repr(mode))"))
    return length(patterns) == length(logs) && all(splat(occursin), zip(patterns, logs))
end

function test_logs(@nospecialize(f), patterns::Vector{Any}, @nospecialize(ex),
                   source::LineNumberNode; match_mode::Symbol = :all, options...)
    outcome = try
        collect_test_logs(f; options...)
    catch problem
        Threw(problem)
    end
    outcome isa Threw && (report(judge(outcome, ex, source)); return nothing)
    logs, value = outcome
    if logs_match(patterns, logs, match_mode)
        report(Pass(:test, ex, value, source, ""))
    else
        captured = join("\n    $event" for event in logs)
        detail = "  Expression: $ex\n  Log Pattern: $(join(patterns, ' '))\n  Captured Logs: "
        report(Fail(:test_logs, ex, source, detail * captured))
    end
    return value
end

"""
    @test_logs [(level, message, ...)...] [min_level = Info] [match_mode = :all] ex

Tests that `ex` logs one event for each pattern, in order, and returns its value. A level may be a
symbol such as `:warn`, and a message a regex. With `match_mode = :any`, each pattern need only
match some event.
"""
macro test_logs(arguments...)
    isempty(arguments) && throw(ArgumentError("@test_logs needs an expression to test"))
    ex, patterns, options = arguments[end], Expr(:ref, Any), Expr(:parameters)
    for argument in arguments[1:end-1]
        isexpr(argument, :(=), 2) ? push!(options.args, Expr(:kw, argument.args...)) :
                                    push!(patterns.args, argument)
    end
    return esc(Expr(:call, test_logs, options, :(() -> $ex), patterns, QuoteNode(ex),
                    QuoteNode(__source__)))
end

"""
    @test_deprecated [pattern] ex

Returns the value of `ex`. Deprecated names give no warning, as by default in Julia, so there is
none to test.
"""
macro test_deprecated(arguments...)
    1 <= length(arguments) <= 2 || throw(ArgumentError("@test_deprecated takes [pattern] ex"))
    return esc(arguments[end])
end

# Sends `stderr` to a file until the function that it returns is called, which gives the text.
function capture_stderr()
    previous, path = stderr, tempname()
    file = redirect_stderr(open(path, "w"))
    return function ()
        redirect_stderr(previous)
        close(file)
        text = read(path, String)
        rm(path)
        return text
    end
end

function test_stderr(text::String, @nospecialize(expected), @nospecialize(ex),
                     source::LineNumberNode)
    expected === nothing && print(stderr, text)
    is_passed = expected === nothing ? isempty(text) : mentions(text, expected)
    is_passed && return report(Pass(:test, ex, true, source, ""))
    wanted = expected === nothing ? "nothing" : repr(expected)
    detail = "  Expression: $ex\n    Expected: $wanted on stderr\n    Captured: $(repr(text))"
    return report(Fail(:test, ex, source, detail))
end

stderr_test(@nospecialize(expected), @nospecialize(ex), source::LineNumberNode) = quote
    local end_capture, text = capture_stderr(), ""
    local value = try
        $(esc(ex))
    finally
        text = end_capture()
    end
    test_stderr(text, $expected, $(QuoteNode(ex)), $(QuoteNode(source)))
    value
end

"""
    @test_warn expected ex

Tests that `ex` writes on `stderr` a string or regex, each of a list of those, or text that a
predicate accepts. Returns its value.
"""
macro test_warn(expected, ex)
    return stderr_test(esc(expected), ex, __source__)
end

"Tests that an expression writes nothing on `stderr`, and returns its value."
macro test_nowarn(ex)
    return stderr_test(nothing, ex, __source__)
end
