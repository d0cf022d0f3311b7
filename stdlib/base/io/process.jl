# The running program: its arguments, environment, clocks and end.

export ARGS, PROGRAM_FILE, ENV, exit, atexit, time, time_ns, withenv, getpid, gethostname

# The program's file, then its arguments.
command_line() = ccall(:vitrolib_arguments, Any, ())::Vector{Any}

function program_arguments()
    words = command_line()
    arguments = String[]
    for i in 2:length(words)
        push!(arguments, words[i]::String)
    end
    return arguments
end

"The arguments that followed the program's file on the command line."
const ARGS = program_arguments()

"The program's file as the command line gave it, or \"\" if there is none."
const PROGRAM_FILE = get(command_line(), 1, "")::String

"Ends the program with the given status."
function exit(status::Integer = 0)
    while end_redirection !== nothing
        end_redirection()
    end
    ccall(:vitrolib_exit, Nothing, (Int,), status)
    throw(ErrorException("the program could not exit"))  # tells inference that nothing follows
end

# Whether `run_main` or `run_exit_hooks` may have work to do. C asks first, so that most programs
# load neither.
global has_epilogue::Bool = false
const EXIT_HOOKS = Any[]

"Has `f()`, or `f(status)`, called when the program ends. The latest is called first."
function atexit(f)
    push!(EXIT_HOOKS, f)
    global has_epilogue = true
    return
end

# If a hook throws or exits, the next call goes on with the others.
function run_exit_hooks(status::Int)
    while !isempty(EXIT_HOOKS)
        f = pop!(EXIT_HOOKS)
        applicable(f, Cint(status)) ? f(Cint(status)) : f()
    end
    global has_epilogue = false
    return
end

"The system's number for this process, or for a child."
getpid() = ccall(:getpid, Int32, ())

"The name of this machine."
function gethostname()
    name = zeros(UInt8, 256)
    ccall(:gethostname, Int32, (Ptr{UInt8}, UInt), name, length(name) - 1)
    return GC.@preserve name unsafe_string(pointer(name))
end

"Seconds since the start of 1970."
time() = ccall(:vitrolib_wall_clock, Float64, ())

"Nanoseconds since some fixed moment, on a clock that never steps back."
time_ns() = ccall(:vitrolib_steady_clock, UInt64, ())

struct EnvDict <: AbstractDict{String,String} end

"The environment variables, as a dictionary."
const ENV = EnvDict()

function get(::EnvDict, name::AbstractString, default)
    value = ccall(:getenv, Ptr{UInt8}, (Cstring,), name)
    return value == C_NULL ? default : unsafe_string(value)
end

get(default::Callable, ::EnvDict, name::AbstractString) = haskey(ENV, name) ? ENV[name] : default()
haskey(::EnvDict, name::AbstractString) = get(ENV, name, nothing) !== nothing

function getindex(::EnvDict, name::AbstractString)
    value = get(ENV, name, nothing)
    value === nothing && throw(KeyError(name))
    return value
end

function setindex!(::EnvDict, value, name::AbstractString)
    ccall(:vitrolib_set_variable, Bool, (Cstring, Cstring), name, string(value)) ||
        throw(SystemError("setenv"))
    return ENV
end

function delete!(::EnvDict, name::AbstractString)
    ccall(:unsetenv, Int32, (Cstring,), name)
    return ENV
end

function pop!(::EnvDict, name::AbstractString, default...)
    value = isempty(default) ? ENV[name] : get(ENV, name, default...)
    delete!(ENV, name)
    return value
end

function iterate(::EnvDict, index::Int = 0)
    entry = ccall(:vitrolib_environment_entry, Any, (Int,), index)
    entry === nothing && return nothing
    parts = split(entry::String, '='; limit = 2)
    return (String(parts[1]) => String(get(parts, 2, "")), index + 1)
end

length(::EnvDict) = count(Returns(true), ENV)

"`withenv(f, name => value...)` calls `f` with these variables set, or unset by `nothing`."
function withenv(f, settings::Pair{<:AbstractString}...)
    set!(name, value) = value === nothing ? delete!(ENV, name) : setindex!(ENV, value, name)
    before = Pair{String,Any}[name => get(ENV, name, nothing) for (name, _) in settings]
    try
        foreach(splat(set!), settings)
        return f()
    finally
        foreach(splat(set!), before)
    end
end

export Sys, Libc, systemerror

"`systemerror(name, failed)` throws a `SystemError` for C's `errno` if `failed`, or for a code."
systemerror(name, failed::Bool) = failed ? systemerror(name, Libc.errno()) : nothing
systemerror(name, code::Integer = Libc.errno()) = throw(SystemError(string(name), code))
