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
    entry = lstrip(code)
    startswith(entry, '?') && return help_bundle(String(chop(entry; head = 1, tail = 0)))
    Repl.has_prompt(entry) && (code = Repl.without_prompts(code))
    Repl.respond(code, name, is_silent ? identity : show_result)
    return nothing
end

show_result(@nospecialize(value)) = publish_bundle(bundle_of(value), true)

# For the expressions that a front end watches.
evaluate(code::String) = invokelatest(bundle_of, include_string(Main, code))
