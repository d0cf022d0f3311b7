# Paths as text. Nothing here looks at the file system, but for the working directory.

export joinpath, basename, dirname, splitdir, splitext, isabspath, abspath, normpath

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
