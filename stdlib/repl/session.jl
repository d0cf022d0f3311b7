# The module Repl: what the prompt does with the text that is typed. runtime/cli/ edits the lines,
# and calls the functions that this module exports.
#
# This file is on the path to every answer, so it keeps to builtins and loads little.

export start, is_unfinished, respond

function start(has_color::Bool)
    setfield!(INTERACTION, :is_active, true)
    setfield!(INTERACTION, :has_color, has_color)
    return
end

is_unfinished(text::String) = ccall(:vitrolib_is_unfinished, Bool, (Any,), text)

# Runs an entry, which messages call `name`, and displays its value.
function respond(text::String, name::String)
    value = ccall(:vitrolib_eval_entry, Any, (Any, Any), text, name)
    value === nothing && return
    ccall(:vitrolib_ends_in_semicolon, Bool, (Any,), text) && return
    invokelatest(display, value)  # the entry may have added methods to `show`
    return
end
