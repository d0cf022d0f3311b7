# The file system. Each native in runtime/natives/files.c leaves the reason for a failure in
# `vitrolib_last_error`.

export isfile, isdir, ispath, filesize, readdir, mkdir, mkpath, mktempdir, tempdir, rm, pwd
export tempname, mktemp, cd

@noinline file_system_error(operation::String, paths::AbstractString...) =
    system_failure(last_error(), "$operation($(join(map(repr, paths), ", ")))")

@noinline function system_failure(errno::Int32, action::String)
    reason = lowercasefirst(system_message(errno))
    name = ccall(:strerrorname_np, Ptr{UInt8}, (Int32,), errno)
    name == C_NULL || (reason *= " ($(unsafe_string(name)))")
    return IOError("$action: $reason", -errno)
end

last_error() = ccall(:vitrolib_last_error, Int32, ())

# One of :absent, :file, :directory and :other; a link counts as :other unless it is followed.
function file_kind(path::AbstractString, follow_links::Bool = true)
    kind = ccall(:vitrolib_file_kind, Any, (Cstring, Bool), path, follow_links)
    kind === nothing && throw(file_system_error("stat", path))
    return kind::Symbol
end

"Whether the joined path names a regular file."
isfile(parts::AbstractString...) = file_kind(joinpath(parts...)) === :file

"Whether the joined path names a directory."
isdir(parts::AbstractString...) = file_kind(joinpath(parts...)) === :directory

"Whether the joined path names anything."
ispath(parts::AbstractString...) = file_kind(joinpath(parts...)) !== :absent

"The size in bytes of the file at the joined path, or 0 if there is none."
function filesize(parts::AbstractString...)
    path = joinpath(parts...)
    size = ccall(:vitrolib_file_size, Int, (Cstring,), path)
    size >= 0 || file_kind(path) === :absent || throw(file_system_error("stat", path))
    return max(size, 0)
end

"The working directory."
function pwd()
    path = ccall(:vitrolib_working_directory, Any, ())
    path === nothing && throw(file_system_error("pwd", "."))
    return path::String
end

"`cd([f,] directory)` changes the working directory: for good, or while `f` runs."
function cd(directory::AbstractString = homedir())
    ccall(:vitrolib_change_directory, Bool, (Cstring,), directory) ||
        throw(file_system_error("cd", directory))
    return
end

function cd(f::Function, directory::AbstractString = homedir())
    before = pwd()
    cd(directory)
    try
        return f()
    finally
        cd(before)
    end
end

"The names in a directory, sorted unless `sort` is false, and as paths if `join` is true."
function readdir(directory::AbstractString; join::Bool = false, sort::Bool = true)
    listing = ccall(:vitrolib_list_directory, Any, (Cstring,), directory)
    listing === nothing && throw(file_system_error("readdir", directory))
    names = String[join ? joinpath(directory, name) : name
                   for name in eachsplit(listing::String, '/'; keepempty = false)]
    return sort ? sort!(names) : names
end
readdir(; join::Bool = false, sort::Bool = true) = readdir(join ? pwd() : "."; join, sort)

"Makes a directory, whose parent must exist, and returns its path."
function mkdir(path::AbstractString; mode::Integer = 0o777)
    0 <= mode <= 0o777 || throw(ArgumentError("the mode must be from 0 to 0o777"))
    ccall(:vitrolib_make_directory, Bool, (Cstring, UInt32), path, mode) ||
        throw(file_system_error("mkdir", path))
    return path
end

"Makes a directory and any parents that it lacks, and returns its path."
function mkpath(path::AbstractString; mode::Integer = 0o777)
    directory = isempty(basename(path)) ? dirname(path) : path
    if !isempty(directory) && !isdir(directory)
        mkpath(dirname(directory); mode)
        isdir(directory) || mkdir(directory; mode)  # "a/.." exists as soon as "a" does
    end
    return path
end

"""
    rm(path; force = false, recursive = false)

Removes a file, a link or an empty directory; if `recursive`, any directory. With `force`, a path
that does not exist is no error.
"""
function rm(path::AbstractString; force::Bool = false, recursive::Bool = false)
    if file_kind(path, false) === :absent
        force ? (return) : throw(file_system_error("rm", path))
    end
    ccall(:vitrolib_remove, Bool, (Cstring, Bool), path, recursive) ||
        throw(file_system_error("rm", path))
    return
end

"The directory for temporary files."
function tempdir()
    for variable in ("TMPDIR", "TMP", "TEMP", "TEMPDIR")
        directory = get(ENV, variable, "")
        isempty(directory) || return dirname(joinpath(directory, ""))
    end
    return "/tmp"
end

"""
    mktempdir([f,] parent = tempdir(); prefix = "jl_")

Makes a new directory. It is removed with its contents after `f(path)` has run; or without `f`, when
the program ends, unless `cleanup = false`.
"""
function mktempdir(parent::AbstractString = tempdir(); prefix::AbstractString = "jl_",
                   cleanup::Bool = true)
    while true
        path = joinpath(parent, prefix * unguessable_text(6))
        is_made = cleanup ? add_temporary(path, true) :
                  ccall(:vitrolib_make_directory, Bool, (Cstring, UInt32), path, 0o700)
        is_made && return path
        error = file_system_error("mktempdir", parent)
        error.code == UV_EEXIST || throw(error)
    end
end

function mktempdir(f::Function, parent::AbstractString = tempdir(); prefix::AbstractString = "jl_")
    path = mktempdir(parent; prefix)
    absolute = from_root(path)
    try
        return f(path)
    finally
        ccall(:vitrolib_remove_temporary, Bool, (Any,), absolute)
    end
end

"""
    mktemp([f,] parent = tempdir(); cleanup = true)

Makes and opens a new file that only its owner can read, and returns `(path, io)`. It is removed
after `f(path, io)` has run; or without `f`, when the program ends, unless `cleanup = false`.
"""
function mktemp(parent::AbstractString = tempdir(); cleanup::Bool = true)
    template = push!(Vector{UInt8}(joinpath(parent, "jl_XXXXXX")), 0x00)
    descriptor = ccall(:vitrolib_make_file, Int32, (Ptr{UInt8},), template)
    descriptor >= 0 || throw(SystemError("mktemp"))
    path = String(template[1:end-1])
    cleanup && add_temporary(path, false)
    return (path, fdio("<file $path>", descriptor, true))
end

function mktemp(f::Function, parent::AbstractString = tempdir())
    path, io = mktemp(parent)
    absolute = from_root(path)
    try
        return f(path, io)
    finally
        close(io)
        ccall(:vitrolib_remove_temporary, Bool, (Any,), absolute)
    end
end

"""
    tempname(parent = tempdir(); suffix = "", cleanup = true)

A path at which nothing exists yet, and which no other process can guess. With `cleanup`, whatever
is put there is removed when the program ends.
"""
function tempname(parent::AbstractString = tempdir(); suffix::AbstractString = "",
                  cleanup::Bool = true)
    isdir(parent) || throw(ArgumentError("$(repr(parent)) is not a directory"))
    while true
        path = joinpath(parent, "jl_" * unguessable_text(10) * suffix)
        file_kind(path, false) === :absent || continue
        cleanup && add_temporary(path, false)
        return path
    end
end

# Letters and digits from the system's generator, which `Random.seed!` does not affect.
unguessable_text(count::Int) = ccall(:vitrolib_unguessable_text, Any, (Int,), count)::String

# Unlike `abspath`, this leaves `..` for the system, since a link may come before it.
from_root(path::String) = isabspath(path) ? path : joinpath(pwd(), path)

function add_temporary(path::String, is_directory::Bool)
    unsafe_convert(Cstring, path)  # throws if it holds a NUL
    return ccall(:vitrolib_add_temporary, Bool, (Any, Bool), from_root(path), is_directory)
end

# Programs name these functions as `Base.Filesystem.mkdir` too.
const Filesystem = Base

# The commonest values of an `IOError`'s `code`.
const UV_EPERM = -Libc.EPERM
const UV_ENOENT = -Libc.ENOENT
const UV_EACCES = -Libc.EACCES
const UV_EEXIST = -Libc.EEXIST
const UV_ENOTDIR = -Libc.ENOTDIR
const UV_EPIPE = -Libc.EPIPE
