# Commands: a program and its arguments, and pipelines of them. No shell is involved.

export Cmd, pipeline, setenv, addenv, ignorestatus, detach

abstract type AbstractCmd end

"""
    Cmd(words)
    Cmd(command; ignorestatus, detach, env, dir)

A program and its arguments, usually written in backticks; or a command with other settings.
"""
struct Cmd <: AbstractCmd
    exec::Vector{String}
    ignorestatus::Bool
    detach::Bool
    env::Union{Vector{String},Nothing}  # each is "NAME=value"
    dir::String
end

Cmd(words::AbstractVector{<:AbstractString}) = Cmd(words, false, false, nothing, "")

Cmd(command::Cmd; ignorestatus::Bool = command.ignorestatus, detach::Bool = command.detach,
    env = command.env, dir::AbstractString = command.dir, windows_verbatim::Bool = false,
    windows_hide::Bool = false) =
    Cmd(command.exec, ignorestatus, detach, env === nothing ? nothing : variable_list(env), dir)

variable_list(variables) =
    String[v isa AbstractString ? v : string(v[1], '=', v[2]) for v in variables]

has_settings(c::Cmd) = c.ignorestatus || c.detach || c.env !== nothing || !isempty(c.dir)

"The same command, whose failure is no error."
ignorestatus(command::Cmd) = Cmd(command; ignorestatus = true)

"The same command, to run in a session of its own, which may outlive this one."
detach(command::Cmd) = Cmd(command; detach = true)

"`setenv(command, variables; dir)` is the command with only these variables, as pairs or a `Dict`."
setenv(command::Cmd, env; dir::AbstractString = command.dir) = Cmd(command; env, dir)
setenv(command::Cmd, env::Pair...; dir::AbstractString = command.dir) =
    Cmd(command; env = isempty(env) ? command.env : env, dir)

"Like `setenv`, but keeps the command's other variables, or if it has none, those of `ENV`."
function addenv(command::Cmd, env; inherit::Bool = true)
    as_pair(entry) = entry isa AbstractString ? Pair(split(entry, '='; limit = 2)...) : entry
    variables = Dict{String,String}(
        as_pair(entry) for entry in something(command.env, inherit ? ENV : ()))
    for (name, value) in Generator(as_pair, env)
        value === nothing ? delete!(variables, name) : variables[name] = string(value)
    end
    return setenv(command, variables)
end

addenv(command::Cmd, env::Pair...; inherit::Bool = true) = addenv(command, env; inherit)

# A command is also a collection of its words.
length(command::Cmd) = length(command.exec)
eltype(::Type{Cmd}) = String
iterate(command::Cmd, i::Int = 1) = iterate(command.exec, i)
getindex(command::Cmd, i) = command.exec[i]
firstindex(::Cmd) = 1
lastindex(command::Cmd) = length(command)
keys(command::Cmd) = keys(command.exec)
last(command::Cmd) = last(command.exec)
broadcastable(command::AbstractCmd) = Scalar(command)

fields_of(command::AbstractCmd) = ntuple(i -> getfield(command, i), nfields(command))
==(a::T, b::T) where {T<:AbstractCmd} = fields_of(a) == fields_of(b)
hash(command::AbstractCmd, h::UInt64) = hash(fields_of(command), h)

function show(io::IO, command::Cmd)
    has_place = command.env !== nothing || !isempty(command.dir)
    has_place && print(io, "setenv(")
    print(io, '`', replace(shell_escape(command; special = SHELL_SPECIAL), '`' => "\\`"))
    print(io, '`')
    command.env === nothing || print(io, ',', command.env)
    isempty(command.dir) || print(io, "; dir=", repr(command.dir))
    has_place && print(io, ')')
    return
end

# Stream number `stream` of `a` goes to the input of `b`.
struct PipedCmds <: AbstractCmd
    a::AbstractCmd
    b::AbstractCmd
    stream::Int
end

# Both run at once, with the same streams.
struct AndCmds <: AbstractCmd
    a::AbstractCmd
    b::AbstractCmd
end

# Stream number `stream` of `cmd` is `target`: a stream, or the path of a file.
struct CmdRedirect <: AbstractCmd
    cmd::AbstractCmd
    target::Union{IO,String,RawFD}
    stream::Int
    append::Bool
end

(&)(a::AbstractCmd, b::AbstractCmd) = AndCmds(a, b)
ignorestatus(c::PipedCmds) = PipedCmds(ignorestatus(c.a), ignorestatus(c.b), c.stream)
ignorestatus(c::AndCmds) = ignorestatus(c.a) & ignorestatus(c.b)
ignorestatus(c::CmdRedirect) = CmdRedirect(ignorestatus(c.cmd), c.target, c.stream, c.append)

const STREAM_NAMES = ("stdin", "stdout", "stderr")

show(io::IO, c::AndCmds) = print(io, c.a, " & ", c.b)
show(io::IO, c::PipedCmds) =
    print(io, "pipeline(", c.a, ", ", STREAM_NAMES[c.stream+1], '=', c.b, ')')
show(io::IO, c::CmdRedirect) = print(io, "pipeline(", c.cmd, ", ", STREAM_NAMES[c.stream+1],
                                     c.stream == 0 ? '<' : '>', repr(c.target), ')')

"""
    pipeline(from, to, ...)
    pipeline(command; stdin, stdout, stderr, append = false)

Joins commands, streams and the paths of files, so that the output of each is the input of the next.
"""
function pipeline(command::AbstractCmd; stdin = nothing, stdout = nothing, stderr = nothing,
                  append::Bool = false)
    append && stdout === nothing && stderr === nothing &&
        throw(ArgumentError("append set to true, but no output redirections specified"))
    with_input = stdin isa AbstractCmd ? PipedCmds(stdin, command, 1) :
                 redirected_command(command, stdin, 0, false)
    return redirected_command(redirected_command(with_input, stdout, 1, append), stderr, 2, append)
end

redirected_command(command::AbstractCmd, target, stream::Int, append::Bool) =
    target === nothing ? command :
    target isa AbstractCmd ? PipedCmds(command, target, stream) :
    CmdRedirect(command, target isa AbstractString ? String(target) : target, stream, append)

pipeline(command::AbstractCmd, to) = pipeline(command; stdout = to)
pipeline(from::Union{IO,AbstractString,RawFD}, command::AbstractCmd) =
    pipeline(command; stdin = from)
pipeline(a, b, c, more...) = pipeline(pipeline(a, b), c, more...)
