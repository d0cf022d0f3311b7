# From a logging macro to a logger. A message is evaluated only if the current logger wants it.

export AbstractLogger, NullLogger, current_logger, global_logger, with_logger, disable_logging
export @logmsg, @debug, @info, @warn, @error

const var"@debug" = Base.var"@debug"
const var"@info" = Base.var"@info"
const var"@warn" = Base.var"@warn"
const var"@error" = Base.var"@error"

"The supertype of loggers. Each has methods of `handle_message`, `shouldlog`, `min_enabled_level`."
abstract type AbstractLogger end

"`handle_message(logger, level, message, module, group, id, file, line; values...)` logs an event."
function handle_message end

"`shouldlog(logger, level, module, group, id)` says whether a message is worth evaluating."
function shouldlog end

"The level below which a logger wants no message."
function min_enabled_level end

"Whether an error in evaluating or handling a message is logged, rather than thrown."
catch_exceptions(logger) = true

"A logger that wants no messages."
struct NullLogger <: AbstractLogger end

min_enabled_level(::NullLogger) = AboveMaxLevel
shouldlog(::NullLogger, event...) = false
handle_message(::NullLogger, event...; values...) = error("NullLogger handles no messages")

# The level is asked for once, so that a message below it costs one comparison.
struct LogState
    logger::AbstractLogger
    min_level::LogLevel
end

LogState(logger::AbstractLogger) = LogState(logger, LogLevel(min_enabled_level(logger)))

global global_state::LogState = LogState(ConsoleLogger())
global lowest_enabled::LogLevel = Debug

current_state() = something(scoped_value(LogState), global_state)::LogState

"The logger of the innermost `with_logger`, or else the global one."
current_logger() = current_state().logger

"The logger for code outside any `with_logger`. Given a new one, it returns the old."
global_logger() = global_state.logger

function global_logger(logger::AbstractLogger)
    previous = global_logger()
    global global_state = LogState(logger)
    return previous
end

"Calls `f()`, with its messages and those of the tasks that it makes going to `logger`."
with_logger(@nospecialize(f), logger::AbstractLogger) =
    with_scoped_value(f, LogState, LogState(logger))

"Turns off all messages of this level and below, whatever the logger."
function disable_logging(level::LogLevel)
    return global lowest_enabled = level + 1
end

# Where a message comes from.
mutable struct Origin
    const var"module"::Any
    const group::Any
    const id::Any
    const file::Any
    const line::Any
end

const ORIGIN_KEYWORDS = (:_module, :_group, :_id, :_file, :_line)

# `JULIA_DEBUG` lists modules and files, each perhaps after a `!`, or says `all`.
function is_debugged(origin::Origin)
    setting = get(ENV, "JULIA_DEBUG", "")
    isempty(setting) && return false
    wanted, names = split(setting, ','), [string(origin.group)]
    origin.module isa Module && append!(names, map(string, fullname(origin.module)))
    any(name -> "!$name" in wanted, names) && return false
    return any(name -> name == "all" || name in names || startswith(name, '!'), wanted)
end

# The current logger if it wants this message, and otherwise nothing.
@noinline function interested_logger(@nospecialize(level), origin::Origin)
    rank, state = convert(LogLevel, level)::LogLevel, current_state()
    rank < lowest_enabled && return nothing
    rank < state.min_level && !is_debugged(origin) && return nothing
    is_wanted = invokelatest(shouldlog, state.logger, level, origin.module, origin.group, origin.id)
    return is_wanted ? state.logger : nothing
end

@noinline function emit(logger::AbstractLogger, @nospecialize(level), origin::Origin,
                        @nospecialize(message), values::Vector{Any})
    invokelatest(handle_message, logger, level, message, origin.module, origin.group, origin.id,
                 origin.file, origin.line; values...)
end

# A mistake in a message is reported in its place, and does not stop the program.
@noinline function emit_problem(logger::AbstractLogger, origin::Origin, @nospecialize(problem))
    (problem isa InterruptException || !invokelatest(catch_exceptions, logger)) && rethrow()
    message = "Exception while generating log record in module $(origin.module) at " *
              "$(origin.file):$(origin.line)"
    try
        source = Origin(origin.module, :logevent_error, origin.id, origin.file, origin.line)
        emit(logger, Error, source, message, Any[:exception => problem])
    catch second
        println(stderr, "Exception handling log message: ", sprint(showerror, second))
    end
end

global origin_count::Int = 0

function default_origin(mod::Module, source::LineNumberNode)
    file = file_path(source)
    global origin_count += 1
    id = Symbol(join(fullname(mod), '_'), '_', string(origin_count; base = 16, pad = 8))
    return Any[mod, Symbol(splitext(basename(file))[1]), id, file, source.line]
end

function log_call(@nospecialize(level), mod::Module, source::LineNumberNode, @nospecialize(message),
                  @nospecialize(details))
    fields, values = default_origin(mod, source), Expr(:ref, :Any)
    overrides = Any[QuoteNode(field) for field in fields]
    for detail in details
        if isexpr(detail, :...)
            push!(values.args, Expr(:..., :($named_values($(esc(detail.args[1]))))))
        elseif !isexpr(detail, (:(=), :kw), 2)
            push!(values.args, :($(QuoteNode(Symbol(detail))) => $(esc(detail))))
        elseif detail.args[1] in ORIGIN_KEYWORDS
            overrides[findfirst(==(detail.args[1]), ORIGIN_KEYWORDS)] = esc(detail.args[2])
        else
            push!(values.args, :($(QuoteNode(Symbol(detail.args[1]))) => $(esc(detail.args[2]))))
        end
    end
    is_constant = all(field -> field isa QuoteNode, overrides)
    origin_code = is_constant ? Origin(fields...) : Expr(:call, Origin, overrides...)
    return quote
        let level = $level, origin = $origin_code
            logger = $interested_logger(level, origin)
            logger === nothing || try
                $emit(logger, level, origin, $(esc(message)), $values)
            catch problem
                $emit_problem(logger, origin, problem)
            end
            nothing
        end
    end
end

named_values(@nospecialize(values)) = values isa NamedTuple ? pairs(values) : values

"`@logmsg level message [values...]` is like `@info`, at any level."
macro logmsg(level, message, details...)
    return log_call(esc(level), __module__, __source__, message, details)
end

# Packages ask that by this name.
env_override_minlevel(group, from) = is_debugged(Origin(from, group, nothing, nothing, nothing))
