# Running commands, and the processes that result.

export run, success, wait, kill, process_running, process_exited, ProcessFailedException

"""
A child process. Writing to it goes to `in`, and reading comes from `out`. Once it has ended, it has
an `exitcode`, or the `termsignal` that ended it.
"""
mutable struct Process <: AbstractPipe
    const cmd::Cmd
    const pid::Int32
    in::IO
    out::IO
    err::IO
    exitcode::Int
    termsignal::Int32
    const relays::Vector{Any}  # shared by a pipeline: see `descriptor_for`
end

const STILL_RUNNING = typemin(Int)

"The processes of a pipeline."
mutable struct ProcessChain <: AbstractPipe
    const processes::Vector{Process}
    in::IO
    out::IO
    err::IO
end

const Processes = Union{Process,ProcessChain}

pipe_reader(p::Processes) = p.out
pipe_writer(p::Processes) = p.in
processes_of(p::Process) = [p]
processes_of(chain::ProcessChain) = chain.processes

function show(io::IO, p::Process)
    state = process_running(p) ? "ProcessRunning" :
            p.termsignal != 0 ? "ProcessSignaled($(p.termsignal))" : "ProcessExited($(p.exitcode))"
    print(io, "Process(", p.cmd, ", ", state, ")")
end

"Some of the processes `procs` ended with a signal, or a status other than zero."
struct ProcessFailedException <: Exception
    procs::Vector{Process}
end

function showerror(io::IO, e::ProcessFailedException)
    is_single = length(e.procs) == 1
    print(io, is_single ? "failed process: " : "failed processes:\n")
    for p in e.procs
        println(io, is_single ? "" : "  ", p, " [", p.exitcode, "]")
    end
end

# Starting

# What starting one pipeline has made so far.
struct Launch
    processes::Vector{Process}
    lent::Vector{IOStream}  # to be closed here, once the children have their copies
    relays::Vector{Any}
end

lend!(launch::Launch, io::IOStream) = (push!(launch.lent, io); fd(io).number)

# The descriptor that gives a child `target` as its standard stream number `stream`.
function descriptor_for(launch::Launch, target, stream::Int, append::Bool = false)
    target isa RawFD && return target.number
    target isa IOContext && return descriptor_for(launch, target.io, stream)
    if target isa Union{DevNull,AbstractString}
        path = target isa DevNull ? "/dev/null" : target
        return lend!(launch, open(path, stream == 0 ? "r" : append ? "a" : "w"))
    elseif target isa Pipe
        is_new = !target.is_linked
        io = stream == 0 ? link_pipe!(target).out : link_pipe!(target).in
        return is_new && stream == 0 ? lend!(launch, io) : fd(io).number
    elseif target isa AbstractPipe
        inner = stream == 0 ? pipe_reader(target) : pipe_writer(target)
        return descriptor_for(launch, inner, stream)
    elseif target isa IOStream
        stream == 0 && isfile(target) && seek(target, position(target))  # undoes reading ahead
        return fd(target).number
    end
    # Any other stream is relayed through a file in memory, which unlike a pipe never fills.
    known = findfirst(relay -> relay.second === target, launch.relays)
    stream > 0 && known !== nothing && return fd(launch.relays[known].first).number
    file = IOStream("<relay>", true, true)
    ccall(:vitrolib_stream_scratch, Bool, (Any,), file) || throw(SystemError("relaying a stream"))
    stream == 0 && return (write(file, target::IO); lend!(launch, seekstart(file)))
    push!(launch.relays, file => target::IO)
    return fd(file).number
end

const Descriptors = NTuple{3,Int32}

with_stream(streams::Descriptors, stream::Int, descriptor::Int32) =
    ntuple(i -> i == stream + 1 ? descriptor : streams[i], Val(3))

launch!(launch::Launch, c::AndCmds, streams::Descriptors) =
    (launch!(launch, c.a, streams); launch!(launch, c.b, streams))

launch!(launch::Launch, c::CmdRedirect, streams::Descriptors) = launch!(launch, c.cmd,
    with_stream(streams, c.stream, descriptor_for(launch, c.target, c.stream, c.append)))

function launch!(launch::Launch, c::PipedCmds, streams::Descriptors)
    pipe = link_pipe!(Pipe())
    reader, writer = lend!(launch, pipe.out), lend!(launch, pipe.in)
    launch!(launch, c.a, with_stream(streams, c.stream, writer))
    launch!(launch, c.b, with_stream(streams, 0, reader))
end

function launch!(launch::Launch, c::Cmd, streams::Descriptors)
    isempty(c.exec) && throw(ArgumentError("cannot spawn empty command"))
    pid = ccall(:vitrolib_spawn, Int32,
                (Cstring, Ptr{Cstring}, Ptr{Cstring}, Cstring, Ptr{Int32}, Bool),
                program_of(c), c.exec, something(c.env, C_NULL), c.dir, collect(streams), c.detach)
    pid < 0 && throw(system_failure(last_error(), "could not spawn $(Cmd(c; env = nothing))"))
    push!(launch.processes,
          Process(c, pid, devnull, devnull, devnull, STILL_RUNNING, 0, launch.relays))
end

# A command with a PATH of its own is looked for there.
function program_of(c::Cmd)
    place = c.env === nothing || '/' in c.exec[1] ? nothing : findlast(startswith("PATH="), c.env)
    place === nothing && return c.exec[1]
    found = Sys.find_program(c.exec[1], chopprefix(c.env[place], "PATH="))
    found === nothing && throw(system_failure(Libc.ENOENT, "could not spawn $(Cmd(c.exec))"))
    return found
end

function launched(command::AbstractCmd, input, output, errors)
    launch = Launch(Process[], IOStream[], [])
    try
        streams = (descriptor_for(launch, input, 0), descriptor_for(launch, output, 1),
                   descriptor_for(launch, errors, 2))
        launch!(launch, command, streams)
    finally
        foreach(close, launch.lent)
    end
    length(launch.processes) == 1 && return launch.processes[1]
    return ProcessChain(launch.processes, devnull, devnull, devnull)
end

# Waiting

# Whether `p` has ended.
function has_ended!(p::Process, waits::Bool)
    p.exitcode == STILL_RUNNING || return true
    place(field::Symbol) = pointer_from_objref(p) + fieldoffset(Process, fieldindex(Process, field))
    ccall(:vitrolib_reap_child, Bool, (Int32, Bool, Ptr{Int}, Ptr{Int32}), p.pid, waits,
          place(:exitcode), place(:termsignal)) || throw(system_failure(last_error(), "wait"))
    return p.exitcode != STILL_RUNNING
end

"Whether a process, or any of several, has yet to end."
process_running(p::Process) = !has_ended!(p, false)
process_running(chain::ProcessChain) = process_running(chain.processes)
process_running(processes::AbstractVector) = any(process_running, processes)

"Whether a process, or all of several, has ended."
process_exited(p) = !process_running(p)

"Whether a signal has ended a process."
process_signaled(p::Process) = process_exited(p) && p.termsignal > 0

"Waits until a process has ended."
function wait(p::Processes)
    while has_tasks && process_running(p)
        sleep(0.001)
    end
    foreach(member -> has_ended!(member, true), processes_of(p))
    relays = processes_of(p)[1].relays
    while !isempty(relays)
        file, target = popfirst!(relays)
        write(target, seekstart(file))
        close(file)
    end
    return
end

has_succeeded(p::Process) = p.exitcode == 0 && p.termsignal == 0

function check_success(p::Processes)
    wait(p)
    failed = [q for q in processes_of(p) if !has_succeeded(q) && !q.cmd.ignorestatus]
    isempty(failed) || throw(ProcessFailedException(failed))
    return p
end

"Runs a command with its output discarded, or waits for a process. Tells whether the status was 0."
success(command::AbstractCmd) = success(launched(command, devnull, devnull, devnull))
success(p::Processes) = (wait(p); all(has_succeeded, processes_of(p)))
success(processes::AbstractVector) = all(map(success, processes))

const SIGHUP = 1
const SIGINT = 2
const SIGQUIT = 3
const SIGKILL = 9
const SIGPIPE = 13
const SIGTERM = 15

"Sends a signal to a process that is still running. By default it asks the process to end."
function kill(p::Processes, signal::Integer = SIGTERM)
    for member in filter(process_running, processes_of(p))
        ccall(:kill, Int32, (Int32, Int32), member.pid, signal) == 0 ||
            throw(IOError("kill: cannot send signal $signal to $member", -1))
    end
    return
end

getpid(p::Process) = process_running(p) ? p.pid : throw(system_failure(Libc.ESRCH, "getpid"))

"""
    run(command[, stdin, stdout, stderr]; wait = true)

Runs a command and returns its process. If it fails, that is an error. With `wait = false` this
returns at once, and the streams that are not redirected are `devnull`.
"""
function run(command::AbstractCmd, streams...; wait::Bool = true)
    usual = wait ? (stdin, stdout, stderr) : (devnull, devnull, devnull)
    p = launched(command, streams..., usual[length(streams)+1:3]...)
    return wait ? check_success(p) : p
end

# Commands as streams

function open(command::AbstractCmd, other = devnull; write::Bool = false, read::Bool = !write)
    read && write && other !== devnull &&
        throw(ArgumentError("no stream can be specified in read-write mode"))
    input, output = write ? Pipe() : read ? other : devnull, read ? Pipe() : write ? other : devnull
    p = try
        launched(command, input, output, stderr)
    finally
        read && close(output.in)
    end
    write && (p.in = input.in)
    read && (p.out = output.out)
    return p
end

function open(command::AbstractCmd, mode::AbstractString, other = devnull)
    mode in ("r", "w", "r+", "w+") ||
        throw(ArgumentError("mode must be \"r\", \"w\", \"r+\", or \"w+\", not $(repr(mode))"))
    return open(command, other; read = mode != "w", write = mode != "r")
end

function open(f::Function, command::AbstractCmd, args...; keywords...)
    p = open(command, args...; keywords...)
    result = try
        f(p)
    catch
        close(p)
        kill(p)
        wait(p)
        rethrow()
    end
    close(p.in)
    is_drained = eof(p.out)
    close(p.out)
    is_drained || (kill(p); wait(p); throw(system_failure(Libc.EPIPE, "open(do)")))
    check_success(p)
    return result
end

read(command::AbstractCmd) = open(read, command)
read(command::AbstractCmd, ::Type{String}) = String(read(command))
eachline(command::AbstractCmd; keep::Bool = false) = EachLine(open(command), keep, true)
finish_reading(p::Processes) = (close(p); check_success(p))
