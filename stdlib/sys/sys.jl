# The module Sys: facts about the machine and its system.

export CPU_THREADS, WORD_SIZE, ARCH, KERNEL, MACHINE, BINDIR, cpu_info, uptime, loadavg
export free_memory, total_memory, isapple, isbsd, islinux, isunix, iswindows, isfreebsd
export isopenbsd, isnetbsd, isdragonfly, isjsvm, isexecutable, isreadable, iswritable, username

# Field number `field` of C's `struct utsname`, in which each has 65 bytes.
function system_name(field::Int)
    names = zeros(UInt8, 6 * 65)
    ccall(:uname, Int32, (Ptr{UInt8},), names)
    return GC.@preserve names unsafe_string(pointer(names, 65 * (field - 1) + 1))
end

function usable_processors()
    mask = zeros(UInt64, 128)
    ccall(:sched_getaffinity, Int32, (Int32, UInt, Ptr{UInt64}), 0, sizeof(mask), mask)
    return max(1, sum(count_ones, mask))
end

"How many processors this process may run on."
const CPU_THREADS = usable_processors()
"The bits in an `Int`."
const WORD_SIZE = 64
"The bytes in a page of memory."
const PAGESIZE = Int(ccall(:getpagesize, Int32, ()))
"The name of the system's kernel."
const KERNEL = :Linux
"The kind of processor, such as `:x86_64`."
const ARCH = Symbol(system_name(5))
"The processor and the system, as compilers name them."
const MACHINE = "$ARCH-linux-gnu"
"The directory of the running program."
const BINDIR = dirname(realpath("/proc/self/exe"))

"Whether the system, or the one whose kernel has this name, is Linux."
islinux(kernel::Symbol = KERNEL) = kernel === :Linux
"Like `islinux`, for Windows."
iswindows(kernel::Symbol = KERNEL) = kernel === :Windows || kernel === :NT
"Like `islinux`, for macOS."
isapple(kernel::Symbol = KERNEL) = kernel === :Apple || kernel === :Darwin
"Like `islinux`, for FreeBSD."
isfreebsd(kernel::Symbol = KERNEL) = kernel === :FreeBSD
"Like `islinux`, for OpenBSD."
isopenbsd(kernel::Symbol = KERNEL) = kernel === :OpenBSD
"Like `islinux`, for NetBSD."
isnetbsd(kernel::Symbol = KERNEL) = kernel === :NetBSD
"Like `islinux`, for DragonFly BSD."
isdragonfly(kernel::Symbol = KERNEL) = kernel === :DragonFly
"Like `islinux`, for a JavaScript machine."
isjsvm(kernel::Symbol = KERNEL) = kernel === :Emscripten
"Like `islinux`, for any descendant of BSD, macOS included."
isbsd(kernel::Symbol = KERNEL) =
    any(is -> is(kernel), (isapple, isfreebsd, isopenbsd, isnetbsd, isdragonfly))
"Like `islinux`, for any system that is like Unix."
isunix(kernel::Symbol = KERNEL) = islinux(kernel) || isbsd(kernel) || isjsvm(kernel)

# The values of the lines `name: value` in a file of the kernel's.
reported(file::String, name::String) =
    [strip(split(line, ':'; limit = 2)[2]) for line in eachline(file) if startswith(line, name)]

reported_bytes(file::String, name::String) = 1024 * parse(UInt64, split(reported(file, name)[1])[1])

"The bytes of memory that the machine has."
total_memory() = reported_bytes("/proc/meminfo", "MemTotal:")
"The bytes of memory that programs could still be given."
free_memory() = reported_bytes("/proc/meminfo", "MemAvailable:")
const total_physical_memory = total_memory
const free_physical_memory = free_memory
"The most bytes of memory that this process has had in use."
maxrss() = reported_bytes("/proc/self/status", "VmHWM:")
"The seconds since the system started."
uptime() = parse(Float64, readuntil("/proc/uptime", ' '))
"How many processes wanted to run, on average over the last 1, 5 and 15 minutes."
loadavg() = parse.(Float64, split(readline("/proc/loadavg"))[1:3])

"One processor: its `model`, and its `speed` in MHz, or 0 if the system does not tell."
struct CPUinfo
    model::String
    speed::Int32
end

"A `CPUinfo` for each processor."
function cpu_info()
    models, speeds = reported("/proc/cpuinfo", "model name"), reported("/proc/cpuinfo", "cpu MHz")
    return [CPUinfo(get(models, i, "unknown"), trunc(parse(Float64, get(speeds, i, "0"))))
            for i in eachindex(reported("/proc/cpuinfo", "processor"))]
end

"The name of the user."
username() = user_field(1)

"The full path of the program that a command of this name would run, or `nothing`."
which(name::AbstractString) = find_program(name, get(ENV, "PATH", ""))

function find_program(name::AbstractString, search_path::AbstractString)
    isempty(name) && return nothing
    for directory in ('/' in name ? [""] : split(search_path, ':'))
        path = joinpath(directory, name)
        isexecutable(path) && isfile(path) && return abspath(path)
    end
    return nothing
end
