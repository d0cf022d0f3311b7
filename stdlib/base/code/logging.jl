# `@info`, `@warn` and `@error`: messages for whoever runs the program, on `stderr`.

export @info, @warn, @error

"""
    @info message [name = value | expression | pairs...]...

Prints the message on `stderr`, with each value after it. `maxlog = n` silences this call after it
has run `n` times.
"""
macro info(message, details...)
    return log_call("Info", "", message, details)
end

"Like `@info`, as a warning that says where it came from."
macro warn(message, details...)
    return log_call("Warning", log_origin(__module__, __source__), message, details)
end

"Like `@info`, as an error that says where it came from. It does not throw."
macro error(message, details...)
    return log_call("Error", log_origin(__module__, __source__), message, details)
end

log_origin(mod::Module, source::LineNumberNode) = "@ $mod $(file_path(source)):$(source.line)"

# A mistake in a message is reported in its place, and does not stop the program.
function log_call(level::String, origin::String, @nospecialize(message), @nospecialize(details))
    listed = Expr(:ref, :Any)
    is_wanted = true
    for detail in details
        if !isexpr(detail, :(=), 2) && !isexpr(detail, :kw, 2)
            push!(listed.args, isexpr(detail, :...) ? Expr(:..., esc(detail.args[1])) :
                                                      :($(string(detail)) => $(esc(detail))))
        elseif detail.args[1] === :maxlog
            is_wanted = :(($(Ref(0))[] += 1) <= $(esc(detail.args[2])))
        else
            push!(listed.args, :($(string(detail.args[1])) => $(esc(detail.args[2]))))
        end
    end
    return quote
        try
            $is_wanted && print_log($level, $origin, $(esc(message)), $listed)
        catch problem
            print_log("Error", $origin, "Exception while generating log record",
                      Any["exception" => problem])
        end
        nothing
    end
end

@noinline function print_log(level::String, origin::String, @nospecialize(message),
                             details::Vector{Any})
    lines = String.(split(chomp("$level: $message"), '\n'))
    for (name, value) in details
        parts = split(logged_text(value), '\n')
        push!(lines, length(parts) == 1 ? "  $name = $(parts[1])" : "  $name =")
        length(parts) == 1 || foreach(part -> push!(lines, "   " * part), parts)
    end
    isempty(origin) || push!(lines, origin)
    count = length(lines)
    for i in 1:count
        println(stderr, count == 1 ? "[ " : i == 1 ? "┌ " : i < count ? "│ " : "└ ", lines[i])
    end
end

logged_text(@nospecialize(value)) = repr("text/plain", value; context = :limit => true)
logged_text(@nospecialize(problem::Exception)) = sprint(showerror, problem)
