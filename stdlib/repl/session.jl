# The module Repl: what the prompt does with the text that is typed. runtime/cli/ edits the lines,
# and calls the functions that this module exports.
#
# This file is on the path to every answer, so it keeps to builtins and loads little.

export start, leave_entry, is_unfinished, respond

function start(has_color::Bool)
    INTERACTION.is_active = true
    INTERACTION.has_color = has_color
    return
end

is_unfinished(text::String) = ccall(:vitrolib_is_unfinished, Bool, (Any,), text)

leave_entry() = ccall(:vitrolib_leave_entry, Nothing, ())

global has_tracked_files::Bool = false  # by `includet`

# Runs an entry, which messages call `name`, and gives any value to show to `present`.
function respond(text::String, name::String, @nospecialize(present = display))
    # What newcomers try first, unless they have given the word a meaning.
    text === "help" && !isdefined(Main, :help) && return help("")
    if text === "exit" || (text === "quit" && !isdefined(Main, :quit))
        return println("To leave, press Ctrl-D or call exit().")
    end
    mode = string_length(text) > 0 ? string_byte(text, 1) : 0x00
    mode === 0x3b && return run_in_shell(text[2:end])  # ;
    mode === 0x5d && return explain_packages()  # ]
    has_tracked_files && reload_changed_files()
    value = try
        ccall(:vitrolib_eval_entry, Any, (Any, Any), text, name)
    finally
        leave_entry()
    end
    has_tasks && yield()  # they get no turn while the prompt waits
    value === nothing && return
    ccall(:vitrolib_ends_in_semicolon, Bool, (Any,), text) && return
    invokelatest(present, value)  # the entry may have added methods to `show`
    return
end
