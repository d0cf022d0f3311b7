# Paths as text. Nothing here looks at the file system, but for the working directory.

export joinpath, basename, dirname, splitdir, splitext, isabspath, abspath, normpath
export splitpath, splitdrive, isdirpath, relpath, homedir, expanduser, contractuser

"Whether `path` starts at the root."
isabspath(path::AbstractString) = startswith(path, '/')

"Joins the parts of a path with slashes. An absolute part discards those before it."
joinpath(first_part::AbstractString, parts::AbstractString...) = joinpath((first_part, parts...))

function joinpath(parts::Union{Tuple,AbstractVector})
    isempty(parts) && throw(ArgumentError("a path needs at least one part"))
    path = ""
    for part::AbstractString in parts
        path = isabspath(part) || isempty(path) ? String(part) :
               endswith(path, '/') ? path * part : path * '/' * part
    end
    return path
end

"The tuple `(dirname(path), basename(path))`."
function splitdir(path::AbstractString)
    slash = something(findlast('/', path), 0)
    directory = rstrip(byte_slice(path, 1, slash + 1), '/')
    name = copy_slice(path, slash + 1, ncodeunits(path) + 1)
    return (slash > 0 && isempty(directory) ? "/" : String(directory), name)
end

"The part of `path` before its last slash."
dirname(path::AbstractString) = splitdir(path)[1]

"The part of `path` after its last slash."
basename(path::AbstractString) = splitdir(path)[2]

"Splits `path` before the dot of its extension. A dot that starts a name is not one."
function splitext(path::AbstractString)
    dot = something(findlast('.', path), 0)
    dot > something(findlast('/', path), 0) + 1 || return (String(path), "")
    return (copy_slice(path, 1, dot), copy_slice(path, dot, ncodeunits(path) + 1))
end

"The joined path, with `.`, `..` and doubled slashes resolved."
function normpath(first_part::AbstractString, parts::AbstractString...)
    path = joinpath(first_part, parts...)
    names = SubString{String}[]
    for name in eachsplit(path, '/'; keepempty = false)
        if name == ".." && !isempty(names) && names[end] != ".."
            pop!(names)
        elseif name != "." && !(name == ".." && isabspath(path))
            push!(names, name)
        end
    end
    root = isabspath(path) ? "/" : ""
    isempty(names) && return isabspath(path) ? root : "."
    is_directory = basename(path) in ("", ".", "..") && names[end] != ".."
    return string(root, join(names, '/'), is_directory ? "/" : "")
end

"The joined path, normalized, and starting from the working directory unless it is absolute."
function abspath(first_part::AbstractString, parts::AbstractString...)
    path = joinpath(first_part, parts...)
    return isabspath(path) ? normpath(path) : normpath(pwd(), path)
end

"The parts of `path` between its slashes, after the root if it is absolute."
function splitpath(path::AbstractString)
    parts = String[String(name) for name in eachsplit(path, '/'; keepempty = false)]
    return isabspath(path) ? pushfirst!(parts, "/") : isempty(parts) ? [""] : parts
end

"`(\"\", path)`, since paths have no drives here."
splitdrive(path::AbstractString) = ("", String(path))

"Whether `path` can only name a directory, as one that ends in a slash does."
isdirpath(path::AbstractString) = basename(path) in ("", ".", "..")

"The way to `path` from the directory `start`."
function relpath(path::AbstractString, start::AbstractString = ".")
    isempty(path) && throw(ArgumentError("`path` must be non-empty"))
    isempty(start) && throw(ArgumentError("`startpath` must be non-empty"))
    to, from = splitpath(abspath(path)), splitpath(abspath(start))
    shared = count(Returns(true), Iterators.takewhile(splat(==), zip(to, from)))
    steps = append!(fill("..", length(from) - shared), to[shared+1:end])
    return isempty(steps) ? "." : join(steps, '/')
end

"The user's home directory."
function homedir()
    home = get(ENV, "HOME", "")
    return isempty(home) ? user_field(5) : home
end

# A text of the user's `struct passwd`, by its place among the words: 1 is the name, 5 the home.
function user_field(word::Int)
    entry = ccall(:getpwuid, Ptr{Ptr{UInt8}}, (UInt32,), ccall(:geteuid, UInt32, ()))
    entry == C_NULL && throw(IOError("the system has no record of this user", -2))
    return unsafe_string(unsafe_load(entry, word))
end

"`path`, with the home directory in place of a `~` at its start."
function expanduser(path::AbstractString)
    startswith(path, '~') || return String(path)
    path == "~" || startswith(path, "~/") || throw(ArgumentError("~user is not expanded: $path"))
    return homedir() * path[2:end]
end

"`path`, with `~` in place of the home directory at its start."
function contractuser(path::AbstractString)
    home = rstrip(homedir(), '/')
    path == home && return "~"
    return startswith(path, home * "/") ? joinpath("~", relpath(path, homedir())) : String(path)
end
