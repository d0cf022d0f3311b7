# The loggers that print. Each writes a message whole, so that two never interleave.

export ConsoleLogger, SimpleLogger

# For each message with a `maxlog`, how many more times it may be logged.
const MessageLimits = Dict{Any,Int}

has_quota(limits::MessageLimits, @nospecialize(id)) = isempty(limits) || get(limits, id, 1) > 0

function spend_quota!(limits::MessageLimits, @nospecialize(id), @nospecialize(maxlog))
    maxlog isa Integer || return true
    remaining = get(limits, id, Int(maxlog))
    limits[id] = remaining - 1
    return remaining > 0
end

abstract type PrintingLogger <: AbstractLogger end

min_enabled_level(logger::PrintingLogger) = logger.min_level
shouldlog(logger::PrintingLogger, level, mod, group, id) = has_quota(logger.message_limits, id)

# A closed stream stands for whatever `stderr` is at the time.
function closed_stream()
    stream = IOBuffer()
    close(stream)
    return stream
end

stream_of(logger::PrintingLogger) = isopen(logger.stream) ? logger.stream : stderr

level_label(@nospecialize(level)) = level == Warn ? "Warning" : string(level)
lines_of(@nospecialize(message)) = split(chomp(string(message)), '\n')

"""
    SimpleLogger([stream], [min_level = Info])

A logger that prints each message, its values and its origin plainly, by default on `stderr`.
"""
struct SimpleLogger <: PrintingLogger
    stream::IO
    min_level::LogLevel
    message_limits::MessageLimits
end

SimpleLogger(stream::IO, min_level = Info) = SimpleLogger(stream, min_level, MessageLimits())
SimpleLogger(min_level = Info) = SimpleLogger(closed_stream(), min_level)

catch_exceptions(::SimpleLogger) = false

function handle_message(logger::SimpleLogger, level, message, mod, group, id, file, line;
                        maxlog = nothing, values...)
    @nospecialize
    spend_quota!(logger.message_limits, id, maxlog) || return
    stream = stream_of(logger)
    text = sprint(; context = stream) do io
        println(io, "┌ ", level_label(level), ": ", join(lines_of(message), "\n│ "))
        for (name, value) in values
            println(io, "│   ", name, " = ", value)
        end
        println(io, "└ @ ", mod, " ", file, ":", line)
    end
    print(stream, text)
end

"""
    ConsoleLogger([stream], [min_level = Info]; meta_formatter, show_limited, right_justify)

The default logger, which lays messages out for a terminal. `meta_formatter(level, module, group,
id, file, line)` gives a colour, a prefix and a suffix; the suffix ends at column `right_justify` if
it fits there. `show_limited = false` shows large values whole.
"""
struct ConsoleLogger <: PrintingLogger
    stream::IO
    min_level::LogLevel
    meta_formatter::Any
    show_limited::Bool
    right_justify::Int
    message_limits::MessageLimits
end

ConsoleLogger(stream::IO, min_level = Info; meta_formatter = default_metafmt,
              show_limited::Bool = true, right_justify::Integer = 0) =
    ConsoleLogger(stream, min_level, meta_formatter, show_limited, right_justify, MessageLimits())
ConsoleLogger(min_level = Info; options...) = ConsoleLogger(closed_stream(), min_level; options...)

default_logcolor(level::LogLevel) =
    level < Info ? :blue : level < Warn ? :cyan : level < Error ? :yellow : :light_red

"The colour, prefix and suffix that a `ConsoleLogger` gives a message by default."
function default_metafmt(level, mod, group, id, file, line)
    @nospecialize
    rank = convert(LogLevel, level)::LogLevel
    place = file === nothing ? nothing : line === nothing ? file :
            line isa UnitRange ? "$file:$(first(line))-$(last(line))" : "$file:$line"
    origin = Info <= rank < Warn ? "" : join(filter(!isnothing, Any[mod, place]), ' ')
    return (default_logcolor(rank), level_label(level) * ":", isempty(origin) ? "" : "@ $origin")
end

function show_value(io::IO, @nospecialize(value))
    value isa Tuple{Exception,Any} && return showerror(io, value[1])
    return value isa Exception ? showerror(io, value) : show(io, PlainText(), value)
end

function list_values!(lines::Vector{String}, logger::ConsoleLogger, @nospecialize(values))
    stream = stream_of(logger)
    rows, columns = displaysize(stream)
    context = IOContext(stream, :limit => logger.show_limited,
                        :displaysize => (max(1, rows ÷ (length(values) + 1)), columns - 5))
    for (name, value) in values
        parts = split(sprint(show_value, value; context), '\n')
        push!(lines, length(parts) == 1 ? "  $name = $(parts[1])" : "  $name =")
        length(parts) == 1 || foreach(part -> push!(lines, "   " * part), parts)
    end
end

function handle_message(logger::ConsoleLogger, level, message, mod, group, id, file, line;
                        maxlog = nothing, values...)
    @nospecialize
    spend_quota!(logger.message_limits, id, maxlog) || return
    lines = Vector{String}(lines_of(message))
    isempty(values) || list_values!(lines, logger, values)
    color, prefix, suffix = logger.meta_formatter(level, mod, group, id, file, line)
    stream = stream_of(logger)
    print(stream, sprint(print_framed, lines, color, String(prefix), String(suffix),
                         min(logger.right_justify, displaysize(stream)[2]); context = stream))
end

function print_framed(io::IO, lines::Vector{String}, @nospecialize(color), prefix::String,
                      suffix::String, margin::Int)
    isempty(prefix) || (prefix *= " ")
    used = 2 + textwidth(lines[end]) + (length(lines) == 1 ? textwidth(prefix) : 0)
    padding = margin - used - textwidth(suffix)
    if !isempty(suffix) && padding < 2
        push!(lines, "")
        padding = max(margin - 2 - textwidth(suffix), 0)
    end
    count = length(lines)
    for i in 1:count
        printstyled(io, count == 1 ? "[ " : i == 1 ? "┌ " : i < count ? "│ " : "└ "; bold = true,
                    color)
        i == 1 && !isempty(prefix) && printstyled(io, prefix; bold = true, color)
        print(io, lines[i])
        if i == count && !isempty(suffix)
            print(io, " "^padding)
            printstyled(io, suffix; color = :light_black)
        end
        println(io)
    end
end
