# The module Libdl: opening shared libraries, and finding their symbols.

export DL_LOAD_PATH, RTLD_DEEPBIND, RTLD_FIRST, RTLD_GLOBAL, RTLD_LAZY, RTLD_LOCAL, RTLD_NODELETE
export RTLD_NOLOAD, RTLD_NOW, dlclose, dlext, dlopen, dlopen_e, dlpath, dlsym, dlsym_e, find_library

# The values are those of Linux's <dlfcn.h>.
const RTLD_LOCAL = 0x00000000
const RTLD_FIRST = RTLD_LOCAL
const RTLD_LAZY = 0x00000001
const RTLD_NOW = 0x00000002
const RTLD_NOLOAD = 0x00000004
const RTLD_DEEPBIND = 0x00000008
const RTLD_GLOBAL = 0x00000100
const RTLD_NODELETE = 0x00001000
const RTLD_DI_LINKMAP = 2

"The extension of a shared library's file."
const dlext = "so"

"Folders in which `dlopen` looks before the system's."
const DL_LOAD_PATH = String[]

const Name = Union{AbstractString,Symbol}

function latest_problem()
    text = ccall(:dlerror, Ptr{UInt8}, ())
    return text == C_NULL ? "" : unsafe_string(text)
end

"""
    dlopen([f], name, flags = RTLD_LAZY; throw_error = true)

A handle on a shared library, whose extension may be left out. With `f`, calls that on the handle
and then closes it. Without `throw_error`, a failure gives `nothing`.
"""
function dlopen(name::Name, flags::Integer = RTLD_LAZY; throw_error::Bool = true)
    mode = flags & RTLD_NOW == 0 ? flags | RTLD_LAZY : flags
    file, problem = String(name), ""
    for folder in [DL_LOAD_PATH; ""], suffix in ("", ".$dlext")
        path = joinpath(folder, file * suffix)
        handle = ccall(:dlopen, Ptr{Cvoid}, (Cstring, Cint), path, mode)
        handle == C_NULL || return handle
        reason = latest_problem()
        (isempty(problem) || isfile(path)) && (problem = reason)
    end
    return throw_error ? error("could not load library \"$file\"\n$problem") : nothing
end

function dlopen(f::Function, arguments...; options...)
    handle = dlopen(arguments...; options...)
    try
        return f(handle)
    finally
        dlclose(handle)
    end
end

"Like `dlopen`, but a failure gives `C_NULL`."
dlopen_e(arguments...) = something(dlopen(arguments...; throw_error = false), C_NULL)

"Gives back a handle from `dlopen`, and returns whether that worked."
dlclose(handle::Ptr) = handle != C_NULL && ccall(:dlclose, Cint, (Ptr{Cvoid},), handle) == 0
dlclose(::Nothing) = nothing

open_handle(handle::Ptr) = handle == C_NULL ? throw(ArgumentError("NULL library handle")) : handle

"The address of a symbol in a library. Without `throw_error`, a failure gives `nothing`."
function dlsym(handle::Ptr, name::Name; throw_error::Bool = true)
    address = ccall(:dlsym, Ptr{Cvoid}, (Ptr{Cvoid}, Cstring), open_handle(handle), String(name))
    address == C_NULL || return address
    return throw_error ? error("could not load symbol \"$name\":\n$(latest_problem())") : nothing
end

"Like `dlsym`, but a failure gives `C_NULL`."
dlsym_e(handle::Ptr, name::Name) = something(dlsym(handle, name; throw_error = false), C_NULL)

"The file of a library, from its handle or its name."
function dlpath(handle::Ptr)
    entry = Ref{Ptr{Ptr{UInt8}}}()  # a `link_map`, whose second word is the name
    ccall(:dlinfo, Cint, (Ptr{Cvoid}, Cint, Ref{Ptr{Ptr{UInt8}}}), open_handle(handle),
          RTLD_DI_LINKMAP, entry) == 0 || error(latest_problem())
    return unsafe_string(unsafe_load(entry[], 2))
end
dlpath(name::Name) = dlopen(dlpath, name)

"The first of the `names` that `dlopen` can open, in one of `folders` or by itself; or else `\"\"`."
function find_library(names, folders = String[])
    for name in (names isa Name ? (names,) : names), folder in [folders; ""]
        path = joinpath(folder, String(name))
        dlopen(!isnothing, path; throw_error = false) && return path
    end
    return ""
end
