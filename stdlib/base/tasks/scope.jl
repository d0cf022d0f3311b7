# Dynamic scope: settings that hold while a call runs, and in the tasks that it starts.

struct Scope
    key::Any
    value::Any
    outer::Union{Scope,Nothing}
end

# That of the running task. One that waits puts its own back when it goes on.
global current_scope::Union{Scope,Nothing} = nothing

# `Some` of the innermost value for `key`, or `nothing`.
function scoped_value(@nospecialize(key))
    scope = current_scope
    while scope !== nothing && scope.key !== key
        scope = scope.outer
    end
    return scope === nothing ? nothing : Some{Any}(scope.value)
end

function with_scoped_value(@nospecialize(f), @nospecialize(key), @nospecialize(value))
    outer = current_scope
    global current_scope = Scope(key, value, outer)
    try
        return f()
    finally
        global current_scope = outer
    end
end
