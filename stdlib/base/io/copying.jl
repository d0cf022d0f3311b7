# Copying, moving and linking files.

export cp, mv, symlink, hardlink, readlink, realpath

"Makes a symbolic link at `path` that holds `target`."
symlink(target::AbstractString, path::AbstractString; dir_target = nothing) =
    make_link("symlink", target, path, true)

"Gives the file `target` the second name `path`."
hardlink(target::AbstractString, path::AbstractString) = make_link("hardlink", target, path, false)

make_link(name::String, target::AbstractString, path::AbstractString, is_symbolic::Bool) =
    ccall(:vitrolib_link, Bool, (Cstring, Cstring, Bool), target, path, is_symbolic) ? nothing :
    throw(file_system_error(name, target, path))

"The target that a symbolic link holds."
readlink(path::AbstractString) = resolve_link("readlink", path, false)

"The absolute path of a file that exists, with no links in it."
realpath(path::AbstractString) = resolve_link("realpath", path, true)

function resolve_link(name::String, path::AbstractString, is_whole::Bool)
    target = ccall(:vitrolib_resolve_link, Any, (Cstring, Bool), path, is_whole)
    return target === nothing ? throw(file_system_error(name, path)) : target::String
end

is_renamed(from::AbstractString, to::AbstractString) =
    ccall(:vitrolib_rename, Bool, (Cstring, Cstring), from, to)

"Gives a file another name on the same file system, in one step that replaces any file there."
rename(from::AbstractString, to::AbstractString) =
    is_renamed(from, to) ? to : throw(file_system_error("rename", from, to))

# Where an entry is, with no links but perhaps the entry itself, and with a slash at the end.
function place_of(path::AbstractString)
    directory, name = splitdir(rstrip(from_root(String(path)), '/'))
    name in ("", ".", "..") && return joinpath(realpath(path), "")
    return joinpath(isdir(directory) ? realpath(directory) : directory, name, "")
end

# Throws unless `from` can take the place of `to` with nothing of it lost.
function check_destination(from::AbstractString, to::AbstractString, verb::String, force::Bool)
    ispath(lstat(from)) || throw(file_system_error("open", from))
    is_taken = ispath(lstat(to))
    is_taken && !force && throw(ArgumentError(
        "'$to' exists. `force=true` is required to remove '$to' before $verb."))
    is_taken && samefile(from, to) &&
        throw(ArgumentError("'$from' and '$to' refer to the same file or directory"))
    sources = (place_of(from), ispath(from) ? joinpath(realpath(from), "") : place_of(from))
    target = place_of(to)
    any(source -> startswith(source, target) || startswith(target, source), sources) &&
        throw(ArgumentError("one of '$from' and '$to' is inside the other"))
    return
end

# What is at `to` stays there until its replacement is whole.
function replace_with_copy(from::AbstractString, to::AbstractString, follow_symlinks::Bool)
    ispath(lstat(to)) || return copy_tree(from, to, follow_symlinks)
    fresh = tempname(dirname(chop(place_of(to))); cleanup = false)
    try
        copy_tree(from, fresh, follow_symlinks)
        is_renamed(fresh, to) && return
        rm(to; recursive = true)
        rename(fresh, to)
    finally
        rm(fresh; force = true, recursive = true)
    end
end

function copy_tree(from::AbstractString, to::AbstractString, follow_symlinks::Bool)
    if !follow_symlinks && islink(from)
        symlink(readlink(from), to)
    elseif isdir(from)
        mkdir(to)
        for name in readdir(from)
            copy_tree(joinpath(from, name), joinpath(to, name), follow_symlinks)
        end
    else
        open(from) do source
            open(to, "w") do copy
                chmod(to, filemode(source) & 0o777)
                write(copy, source)
            end
        end
    end
    return
end

"""
    cp(from, to; force = false, follow_symlinks = false)

Copies a file, link or directory, and returns `to`. Only with `force` may something be there.
"""
function cp(from::AbstractString, to::AbstractString; force::Bool = false,
            follow_symlinks::Bool = false)
    check_destination(from, to, "copying", force)
    replace_with_copy(from, to, follow_symlinks)
    return to
end

"Moves a file, link or directory, and returns `to`. Only with `force` may something be there."
function mv(from::AbstractString, to::AbstractString; force::Bool = false)
    force && place_of(from) == place_of(to) && ispath(lstat(from)) && return to
    check_destination(from, to, "moving", force)
    is_renamed(from, to) && return to
    if last_error() == Libc.EXDEV
        replace_with_copy(from, to, false)
        rm(from; recursive = true)
    elseif ispath(lstat(to))  # a directory, or a file in the way of one
        aside = rename(to, tempname(dirname(chop(place_of(to))); cleanup = false))
        if !is_renamed(from, to)
            failure = file_system_error("rename", from, to)
            rename(aside, to)
            throw(failure)
        end
        rm(aside; recursive = true)
    else
        rename(from, to)
    end
    return to
end
