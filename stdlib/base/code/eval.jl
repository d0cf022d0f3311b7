# Running code from code: `eval`, `include`, macro expansion, and where the code came from.

export macroexpand, @macroexpand, @macroexpand1, @eval, @__FILE__, @__DIR__, @__LINE__, @__MODULE__
export include_string, evalfile

# Every module gets one of each, under the names `eval` and `include`.
struct EvalIn <: Function
    mod::Module
end

struct IncludeIn <: Function
    mod::Module
end

(f::EvalIn)(@nospecialize(ex)) = eval_in(f.mod, ex)
(f::IncludeIn)(path::AbstractString) = include(f.mod, path)
(f::IncludeIn)(transform::Function, path::AbstractString) = include(transform, f.mod, path)

nameof(::EvalIn) = :eval
nameof(::IncludeIn) = :include
show(io::IO, f::Union{EvalIn,IncludeIn}) = print(io, f.mod, ".", nameof(f))

eval(@nospecialize(ex)) = eval_in(Base, ex)
eval(mod::Module, @nospecialize(ex)) = eval_in(mod, ex)

"""
    Module(name = :anonymous, uses_base = true, has_default_names = true)

A new module, to which no other refers. The default names are its own and those of `Core`.
"""
Module(name::Symbol = :anonymous, uses_base::Bool = true, has_default_names::Bool = true) =
    ccall(:vitrolib_new_module, Any, (Any, Bool, Bool), name, uses_base, has_default_names)::Module

"""
    include([transform,] mod, path)

Runs a file in `mod` and returns its last value. A relative path starts at the including file.
`transform` may change each statement before it runs.
"""
include(mod::Module, path::AbstractString) =
    ccall(:vitrolib_include, Any, (Any, Any, Any), mod, String(path), nothing)
include(transform::Function, mod::Module, path::AbstractString) =
    ccall(:vitrolib_include, Any, (Any, Any, Any), mod, String(path), transform)

"""
    include_string([transform,] mod, code, filename = "string")

Like `include`, for the text `code`. `transform` may change each statement before it runs.
"""
include_string(mod::Module, code::AbstractString, filename::AbstractString = "string") =
    ccall(:vitrolib_include_string, Any, (Any, Any, Cstring), mod, String(code), filename)

function include_string(transform::Function, mod::Module, code::AbstractString,
                        filename::AbstractString = "string")
    result, parts = nothing, Meta.lines_and_statements(String(code), Symbol(filename), 1)
    for i in 1:2:length(parts)
        result = eval_in(mod, Expr(:toplevel, parts[i], transform(parts[i+1])))
    end
    return result
end

"Runs a file in a new module, whose `ARGS` are `arguments`, and returns its last value."
function evalfile(path::AbstractString, arguments::AbstractVector = String[])
    mod = Module(:__anon__)
    eval_in(mod, quote
        const ARGS = $(String[arguments...])
        const eval, include = $(EvalIn(mod)), $(IncludeIn(mod))
    end)
    return include(mod, path)
end

"""
    @eval [mod] ex

Evaluates `ex` at the top level of the module, after interpolating each `\$x`. Top-level code
that follows sees what it defined.
"""
macro eval(ex)
    return evaluation(__module__, ex)
end
macro eval(mod, ex)
    return evaluation(esc(mod), ex)
end

function evaluation(@nospecialize(mod), @nospecialize(ex))
    return :(let value = eval_in($mod, $(esc(Expr(:quote, ex))))
        $(Expr(Symbol("latestworld-if-toplevel")))
        value
    end)
end

"The code `ex` with its macros expanded as in `mod`; and, if `recursive`, those that they return."
macroexpand(mod::Module, @nospecialize(ex); recursive::Bool = true) =
    ccall(:vitrolib_macroexpand, Any, (Any, Any, Bool), mod, ex, recursive)

"`@macroexpand [mod] ex` is `ex` with all its macros expanded."
macro macroexpand(ex)
    return :(macroexpand($__module__, $(QuoteNode(ex))))
end
macro macroexpand(mod, ex)
    return :(macroexpand($(esc(mod)), $(QuoteNode(ex))))
end

"Like `@macroexpand`, but leaves the macros that the expansion holds."
macro macroexpand1(ex)
    return :(macroexpand($__module__, $(QuoteNode(ex)); recursive = false))
end

macro macroexpand1(mod, ex)
    return :(macroexpand($(esc(mod)), $(QuoteNode(ex)); recursive = false))
end

"`source_path([default])` is the full path of the file being run or included, if there is one."
function source_path(default::Union{AbstractString,Nothing} = "")
    path = ccall(:vitrolib_source_path, Any, ())::Union{String,Nothing}
    return path === nothing ? default : abspath(path)
end

"The directory of the file being run or included, or else the working directory."
source_dir() = isempty(source_path()) ? pwd() : dirname(source_path())

# Code typed at the prompt or given on the command line has a name that is no file's.
function file_path(source::LineNumberNode)
    source.file === nothing && return ""
    path = String(source.file)
    running = ccall(:vitrolib_source_path, Any, ())::Union{String,Nothing}
    running !== nothing && endswith(running, "/" * path) && return normpath(running)
    return isfile(path) ? abspath(path) : path
end

"The full path of the file that holds this macro call."
macro __FILE__()
    return file_path(__source__)
end

"The directory of the file that holds this macro call, or else the working directory."
macro __DIR__()
    directory = dirname(file_path(__source__))
    return isempty(directory) ? pwd() : directory
end

"The line of this macro call."
macro __LINE__()
    return __source__.line
end

"The module that holds this macro call."
macro __MODULE__()
    return __module__
end
