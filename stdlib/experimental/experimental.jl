# The module Base.Experimental. Its macros tell Julia how hard to compile a module. Vitro decides
# that by what is hot, so they do nothing.

macro optlevel(level)
    return nothing
end

macro compiler_options(options...)
    return nothing
end

macro max_methods(count, definition = nothing)
    return esc(definition)
end

macro force_compile()
    return nothing
end

const ERROR_HINTS = Pair{Type,Any}[]

"""
    Base.Experimental.register_error_hint(handler, E)

Has `show_error_hints` call `handler(io, error)` for each error of the type `E`. The library does so
for a `MethodError`, and adds the types of the arguments and a list of keywords.
"""
function register_error_hint(@nospecialize(handler), E::Type)
    push!(ERROR_HINTS, Pair{Type,Any}(E, handler))
    return nothing
end

"Calls the handlers that are registered for this error. A method of `showerror` calls this."
function show_error_hints(io::IO, @nospecialize(problem), @nospecialize(details...))
    for (E, handler) in ERROR_HINTS
        problem isa E && invokelatest(handler, io, problem, details...)
    end
end
