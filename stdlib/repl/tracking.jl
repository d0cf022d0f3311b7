# `includet`: files whose definitions follow their text.
#
# Each statement of such a file, and of the files that it includes, is remembered with the methods
# that it defined. When a text has changed, the definitions that are new or out of date run, in
# order. Then the methods of the statements that have gone are deleted.

export reload_changed_files

mutable struct LoadedStatement
    const key::Tuple{Module,String}  # see `key_of`
    const lines::Vector{LineNumberNode}
    const methods::Vector{Any}  # their handles
    const declared::Vector{Symbol}
end

struct TrackedFile
    mod::Module
    path::String
    texts::Dict{String,String}  # by their paths, as last seen, even if they could not be loaded
    statements::Vector{LoadedStatement}
    modules::IdSet{Any}  # those that it defines
end

const TRACKED_FILES = TrackedFile[]

# One pass over a file.
struct Reload
    file::TrackedFile
    known::Dict{Any,LoadedStatement}  # by their keys
    kept::Set{LoadedStatement}        # those that the file still has
    redefined::Set{Symbol}            # types, constants and macros, whose users must run again
end

"""
    includet([module,] file)

Runs a file, as `include` does, and from then on loads its changed definitions before each entry at
the prompt, with those of the files that it includes. Methods that you delete go. Other statements
do not run again, and if a file does not parse, its definitions stay as they were.
"""
function includet(mod::Module, path::AbstractString)
    full = abspath(source_dir(), path)
    text = read(full, String)
    found = findfirst(file -> file.mod === mod && file.path == full, TRACKED_FILES)
    found === nothing &&
        push!(TRACKED_FILES, TrackedFile(mod, full, Dict(full => text), [], IdSet{Any}()))
    global has_tracked_files = true
    file = TRACKED_FILES[something(found, end)]
    reread!(file)
    load!(file, true)
    return
end
includet(path::AbstractString) = includet(Main, path)

# Whether any text has changed. An editor may take a file away for a moment as it saves.
function reread!(file::TrackedFile)
    current = [path => read(path, String) for path in keys(file.texts) if isfile(path)]
    all(in(file.texts), current) && return false
    merge!(file.texts, Dict(current))
    return true
end

# A failure is reported once, and the entry runs all the same.
function reload_changed_files()
    for file in TRACKED_FILES
        try
            reread!(file) && load!(file, false)
        catch problem
            problem isa InterruptException && (file.texts[file.path] *= "\n"; rethrow())  # again
            print(stderr, "WARNING: could not reload $(file.path), so its earlier definitions ",
                  "remain.\n")
            invokelatest(showerror, stderr, problem)
            println(stderr)
        end
    end
end

function load!(file::TrackedFile, runs_all::Bool)
    known = Dict{Any,LoadedStatement}(s.key => s for s in file.statements)
    reload = Reload(file, known, Set{LoadedStatement}(), Set{Symbol}())
    load_text!(reload, file.mod, file.path, runs_all)
    for statement in setdiff(file.statements, reload.kept), method in statement.methods
        ccall(:vitrolib_delete_method, Nothing, (MethodHandle,), method)
    end
    filter!(in(reload.kept), file.statements)
end

# As text, since `==` on code takes 1 and 1.0 for the same.
key_of(mod::Module, @nospecialize(code)) = (mod, sprint(Meta.show_sexpr, without_lines(code)))

without_lines(@nospecialize(code)) = code isa LineNumberNode ? nothing : code
without_lines(code::QuoteNode) = QuoteNode(without_lines(code.value))
without_lines(code::Expr) = Expr(code.head, Any[without_lines(arg) for arg in code.args]...)

take_definitions(path::Symbol) = ccall(:vitrolib_take_definitions, Any, (Any,), path)::Vector{Any}

# A file that is met for the first time runs whole.
function load_text!(reload::Reload, mod::Module, path::String, runs_all::Bool)
    is_new = !haskey(reload.file.texts, path)
    text = get!(() -> read(path, String), reload.file.texts, path)
    parts = Meta.lines_and_statements(text, Symbol(path), 1)
    ccall(:vitrolib_call_in_file, Any, (Any, Any, Any),
          () -> load_statements!(reload, mod, parts, runs_all || is_new), text, Symbol(path))
end

is_inclusion(mod::Module, @nospecialize(code)) =
    Meta.isexpr(code, :call, 2) && code.args[1] === :include && isdefined(mod, :include) &&
    getfield(mod, :include) isa IncludeIn

function load_statements!(reload::Reload, mod::Module, parts::Vector{Any}, runs_all::Bool)
    line = LineNumberNode(1, Symbol(source_path()))
    for code in parts
        if code isa LineNumberNode
            line = code
        elseif Meta.isexpr(undocumented(code), :module)
            load_module!(reload, mod, line, code, runs_all)
        elseif is_inclusion(mod, code)
            path = Core.eval(mod, Expr(:toplevel, line, code.args[2]))
            load_text!(reload, mod, abspath(source_dir(), path), runs_all)
        else
            load_statement!(reload, mod, line, code, runs_all)
        end
    end
end

undocumented(@nospecialize(code)) = Meta.isexpr(code, :macrocall, 4) ? code.args[4] : code

# A module that exists is updated in place, so that `using` it and its values stay good.
function load_module!(reload::Reload, parent::Module, line::LineNumberNode, code::Expr,
                      runs_all::Bool)
    uses_base, name, body = undocumented(code).args
    existing = isdefined(parent, name) ? getfield(parent, name) : nothing
    if existing in reload.file.modules
        return load_statements!(reload, existing, body.args, runs_all)
    end
    function fill(mod::Module)
        push!(reload.file.modules, mod)
        load_statements!(reload, mod, body.args, true)
    end
    form = Expr(:module, uses_base, name, Expr(:block, line, Expr(:call, fill, name)))
    code.head === :module || (form = Expr(:macrocall, code.args[1:3]..., form))
    Core.eval(parent, Expr(:toplevel, line, form))
end

function load_statement!(reload::Reload, mod::Module, line::LineNumberNode, @nospecialize(code),
                         runs_all::Bool)
    key, lines = key_of(mod, code), list_lines!([line], code)
    old = get(reload.known, key, nothing)
    if !runs_all && old !== nothing && !is_outdated(reload, old, code, lines)
        return push!(reload.kept, old)
    end
    runs_all || is_definition(mod, code) || is_new_global(mod, code) || return
    take_definitions(line.file)
    Core.eval(mod, Expr(:toplevel, line, code))
    methods = take_definitions(line.file)
    # What could not be loaded again must not be deleted either.
    isempty(methods) || !runs_all || is_definition(mod, code) || empty!(methods)
    statement = LoadedStatement(key, lines, methods, list_declared!(Symbol[], code))
    union!(reload.redefined, statement.declared)
    push!(reload.file.statements, statement)
    push!(reload.kept, statement)
end

# A method that has only moved is defined again, so that messages give its new lines.
function is_outdated(reload::Reload, old::LoadedStatement, @nospecialize(code),
                     lines::Vector{LineNumberNode})
    is_method(code) && lines != old.lines && return true
    is_superseded(reload.file, old) && return true
    mentions(code, reload.redefined) && return true
    return !all(method -> ccall(:vitrolib_is_current, Bool, (MethodHandle,), method), old.methods)
end

# By another text of the same declaration, in a pass that then failed.
is_superseded(file::TrackedFile, old::LoadedStatement) = any(old.declared) do name
    declares(other) = other.key[1] === old.key[1] && name in other.declared
    file.statements[findlast(declares, file.statements)] !== old
end

function list_lines!(lines::Vector{LineNumberNode}, @nospecialize(code))
    code isa LineNumberNode && push!(lines, code)
    code isa Expr && foreach(arg -> list_lines!(lines, arg), code.args)
    return lines
end

mentions(@nospecialize(code), names::Set{Symbol}) =
    code isa Expr ? any(arg -> mentions(arg, names), code.args) :
    code isa QuoteNode ? mentions(code.value, names) : code isa Symbol && code in names

is_signature(@nospecialize(code)) =
    Meta.isexpr(code, :call) || Meta.isexpr(code, (:where, :(::))) && is_signature(code.args[1])

is_method(@nospecialize(code)) =
    Meta.isexpr(code, :macrocall) ? is_method(code.args[end]) :
    Meta.isexpr(code, (:function, :macro)) || Meta.isexpr(code, :(=)) && is_signature(code.args[1])

const TYPE_FORMS = (:struct, :abstract, :primitive)
const DECLARING_FORMS = (TYPE_FORMS..., :const, :using, :import, :export, :public)
const ENCLOSING_FORMS = (:toplevel, :block, :if, :elseif, :for, :let, :global, :macrocall, :escape,
                         Symbol("hygienic-scope"))

# The new methods may need it, and giving it a value loses nothing.
function is_new_global(mod::Module, @nospecialize(code))
    Meta.isexpr(code, :global, 1) && return is_new_global(mod, code.args[1])
    Meta.isexpr(code, :(=)) || return false
    targets = Meta.isexpr(code.args[1], :tuple) ? code.args[1].args : code.args[1:1]
    names = [Meta.isexpr(target, :(::)) ? target.args[1] : target for target in targets]
    return all(name -> name isa Symbol && !isdefined(mod, name), names)
end

# A loop or a block counts if it has a definition in it, and a macro if it expands to one.
function is_definition(mod::Module, @nospecialize(code))
    has_definition(code) && return true
    Meta.isexpr(code, :(=)) && return Meta.isexpr(code.args[2], (:->, :function))
    return Meta.isexpr(code, :macrocall) && has_definition(macroexpand(mod, code))
end

function has_definition(@nospecialize(code))
    code isa Expr || return false
    (code.head in DECLARING_FORMS || is_method(code)) && return true
    return code.head in ENCLOSING_FORMS && any(has_definition, code.args)
end

# The types, constants and macros that a statement declares.
function list_declared!(names::Vector{Symbol}, @nospecialize(code))
    code isa Expr || return names
    if code.head in (:block, :toplevel, :macrocall)
        code.args[1:min(1, end)] == [Symbol("@enum")] && push!(names, leading_name(code.args[3]))
        foreach(arg -> list_declared!(names, arg), code.args)
    elseif code.head in TYPE_FORMS || code.head in (:const, :macro)
        name = leading_name(code.args[code.head === :struct ? 2 : 1])
        push!(names, code.head === :macro ? Symbol("@", name) : name)
    end
    return names
end

leading_name(@nospecialize(code)) =
    code isa Expr && !isempty(code.args) ? leading_name(code.args[1]) : Symbol(code)
