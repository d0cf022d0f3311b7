# The module Notebook: what the Jupyter kernel does with cells. runtime/kernel/ speaks the protocol,
# and calls the functions that this module exports. A cell is an entry of the prompt's.

export start, run_cell, evaluate

# Whether this process is a kernel.
global is_active::Bool = false

function start()
    global is_active = true
    Repl.start(true)
    Repl.leave_entry()
    choose_color(true)
    pushdisplay(NotebookDisplay())
    set_active_project("@.")
    return
end

# Runs a cell, which messages call `name`. Returns a bundle of help if it asks for that.
function run_cell(code::String, name::String, is_silent::Bool)
    is_help = string_length(code) > 0 && string_byte(code, 1) === UInt8('?')
    is_help && return help_bundle(code[2:end])
    Repl.respond(code, name, is_silent ? identity : show_result)
    return nothing
end

show_result(@nospecialize(value)) = publish_bundle(bundle_of(value), true)

# For the expressions that a front end watches.
evaluate(code::String) = invokelatest(bundle_of, include_string(Main, code))
