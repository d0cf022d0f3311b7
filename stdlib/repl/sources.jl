# `less` and `edit`: source code in the user's pager or editor. The library's text is built in, and
# each of a program's methods keeps its own, so neither needs a file.

# A line of a file. `text` is the file as it was loaded, if that is known.
struct Place
    file::String
    line::Int
    text::Union{String,Nothing}
    is_on_disk::Bool
end

function place_of(file::AbstractString, line::Integer = 1)
    isfile(file) && return Place(abspath(file), line, nothing, true)
    text = ccall(:vitrolib_library_source, Any, (Any,), Symbol(file))
    return Place(text === nothing ? abspath(file) : file, line, text, text === nothing)
end

function place_of(method::Method)
    text = ccall(:vitrolib_method_source, Any, (MethodHandle,), method.handle)
    file = String(method.file)
    is_on_disk = isfile(file) && !is_in_library(method.module)
    is_on_disk || text !== nothing || error("the source of $method is not known")
    return Place(is_on_disk ? abspath(file) : file, method.line, text, is_on_disk)
end

place_of(@nospecialize(f), @nospecialize(types)) = place_of(which(f, types))

function place_of(m::Module)
    path = pathof(m)
    return path === nothing ? error("module $m is not a package, so it has no one file") :
           place_of(path)
end

function place_of(@nospecialize(f))
    found = methods(f)
    isempty(found) && error("$(repr(f)) has no methods, and so no source")
    allequal(method -> (method.file, method.line), found) && return place_of(found[1])
    error("$f has $(length(found)) methods. Give the argument types too, or one of `methods($f)`:",
          listing(found))
end

# It lasts until the process ends, since an editor with a window may open it later.
function read_only_copy(place::Place)
    name = basename(place.file)
    path = joinpath(mktempdir(), endswith(name, ".jl") ? name : name * ".jl")
    write(path, place.text)
    return chmod(path, 0o444)
end

# The words of the command that the first of these variables names, or `nothing`.
function chosen_program(variables::String...)
    for variable in variables
        words = shell_split(get(ENV, variable, ""))
        isempty(words) || return words
    end
    return nothing
end

has_terminal() = stdout isa IOStream && ccall(:isatty, Int32, (Int32,), fd(stdout)) != 0

# The first of these that is installed, if there is a terminal for it to use.
function terminal_program(names::String...)
    has_terminal() || return nothing
    found = findfirst(name -> Sys.which(name) !== nothing, names)
    return found === nothing ? nothing : [names[found]]
end

const PLUS_LINE_PROGRAMS =
    r"^(vi|[gmn]?vim|view|editor|nano|pico|emacs\w*|micro|gedit|kak|joe|mg|more|most)\b"

# The command that opens a file at a line. The path is absolute, so it cannot pass for an option.
function opening(program::Vector{String}, path::String, line::Int)
    name = basename(program[1])
    arguments = name == "less" ? ["+$(line)g", path] :
                occursin(PLUS_LINE_PROGRAMS, name) ? ["+$line", path] :
                name in ("code", "code-insiders", "codium") ? ["-g", "$path:$line"] :
                name in ("subl", "zed", "hx", "helix") ? ["$path:$line"] :
                name == "kate" ? ["-l", "$line", path] : [path]
    return Cmd([program; arguments])
end

"""
    less(f[, types])
    less(method)
    less(file[, line])

Shows source code in `\$PAGER`, or in `less`. With no terminal it prints the definition.
"""
function less(@nospecialize(what), @nospecialize(details...))
    place = place_of(what, details...)
    text = place.text === nothing ? read(place.file, String) : place.text
    pager = has_terminal() ? chosen_program("PAGER") : nothing
    pager === nothing && (pager = terminal_program("less", "more"))
    is_method = !(what isa Union{AbstractString,Module})
    pager === nothing && return print_from_line(place, text, is_method)
    is_current = place.is_on_disk && read(place.file, String) == text
    run_in_foreground(opening(pager, is_current ? place.file : read_only_copy(place), place.line))
    return
end

function print_from_line(place::Place, text::String, is_one_definition::Bool)
    rest = join(Iterators.drop(eachsplit(text, '\n'), max(0, place.line - 1)), '\n')
    stop = is_one_definition ? Meta.statement_end(rest, 0) : -1
    println("# ", place.file, ':', place.line)
    println(rstrip(stop > 0 ? rest[1:thisind(rest, stop)] : rest))
end

"""
    edit(f[, types])
    edit(method)
    edit(file[, line])

Opens source code in `\$JULIA_EDITOR`, `\$VISUAL` or `\$EDITOR`. Of the library's code, or of an
entry at the prompt, it opens a read-only copy. See `includet` for loading your changes.
"""
function edit(@nospecialize(what), @nospecialize(details...))
    place = place_of(what, details...)
    editor = chosen_program("JULIA_EDITOR", "VISUAL", "EDITOR")
    editor === nothing && (editor = terminal_program("editor", "nano", "vi"))
    editor === nothing && error("there is no editor to use here; name one in the variable EDITOR")
    place.is_on_disk || println(stderr, place.file, " is no file, so this is a read-only copy.")
    path = place.is_on_disk ? place.file : read_only_copy(place)
    run_in_foreground(opening(editor, path, place.line))
    return
end
