# The module Libc: the commonest functions of C's library.

export errno, strerror, malloc, calloc, realloc, free, memcpy, memmove, memset, flush_cstdio
export TmStruct, strftime, systemsleep, getpid, gethostname, time, RawFD, transcode

errno_address() = ccall(:__errno_location, Ptr{Int32}, ())

"`errno()` is C's `errno`, and `errno(code)` sets it. Read it straight after the `ccall`."
errno() = unsafe_load(errno_address())
errno(code::Integer) = (unsafe_store!(errno_address(), code); nothing)

"The system's words for an `errno`."
strerror(code::Integer = errno()) = system_message(Int32(code))

"Memory from C, which is not collected."
malloc(size::Integer) = ccall(:malloc, Ptr{Cvoid}, (UInt,), size)
"Like `malloc`, for `count` items that start as zeros."
calloc(count::Integer, size::Integer) = ccall(:calloc, Ptr{Cvoid}, (UInt, UInt), count, size)
"Gives memory from `malloc` another size, and perhaps another address."
realloc(p::Ptr, size::Integer) = ccall(:realloc, Ptr{Cvoid}, (Ptr{Cvoid}, UInt), p, size)
"Gives back memory from `malloc`."
free(p::Union{Ptr,Cstring}) = ccall(:free, Cvoid, (Ptr{Cvoid},), p)

"Copies `count` bytes between places that do not overlap."
memcpy(to::Ptr, from::Ptr, count::Integer) = memmove(to, from, count)
"Copies `count` bytes."
memmove(to::Ptr, from::Ptr, count::Integer) =
    ccall(:memmove, Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}, UInt), to, from, count)
"Sets `count` bytes to `byte`."
memset(to::Ptr, byte::Integer, count::Integer) =
    ccall(:memset, Ptr{Cvoid}, (Ptr{Cvoid}, Int32, UInt), to, byte, count)

"Flushes what C code has written."
flush_cstdio() = (ccall(:fflush, Int32, (Ptr{Cvoid},), C_NULL); nothing)

"Stops the whole program, all its tasks included, for some seconds."
systemsleep(seconds::Real) = ccall(:usleep, Int32, (UInt32,), round(UInt32, seconds * 1e6))

"The number of the user who runs this process."
getuid() = UInt(ccall(:getuid, UInt32, ()))
"The number of the user whose permissions this process has."
geteuid() = UInt(ccall(:geteuid, UInt32, ()))

"`TmStruct(time)` is C's `struct tm` for seconds since 1970, in the local time zone."
mutable struct TmStruct
    sec::Int32
    min::Int32
    hour::Int32
    mday::Int32
    month::Int32  # from 0
    year::Int32   # from 1900
    wday::Int32
    yday::Int32
    isdst::Int32
    offset::Int
    zone::Ptr{UInt8}

    TmStruct(fields::Vararg{Integer,9}) = new(fields..., 0, C_NULL)
end

function TmStruct(time::Real)
    parts = TmStruct(0, 0, 0, 0, 0, 0, 0, 0, 0)
    ccall(:localtime_r, Ptr{Cvoid}, (Ref{Int}, Ref{TmStruct}), floor(Int, time), parts) == C_NULL &&
        throw(ArgumentError("$time is beyond the calendar"))
    return parts
end

Base.time(parts::TmStruct) = Float64(ccall(:mktime, Int, (Ref{TmStruct},), parts))

"`strftime([format,] time)` writes a `TmStruct` or seconds since 1970, in a format of C's."
strftime(time::Union{Real,TmStruct}) = strftime("%c", time)
strftime(format::AbstractString, time::Real) = strftime(format, TmStruct(time))

function strftime(format::AbstractString, parts::TmStruct)
    text = Vector{UInt8}(undef, 64 * (ncodeunits(format) + 1))
    count = ccall(:strftime, UInt, (Ptr{UInt8}, UInt, Cstring, Ref{TmStruct}),
                  text, length(text), format, parts)
    return String(resize!(text, count))
end

const EPERM = Int32(1)
const ENOENT = Int32(2)
const ESRCH = Int32(3)
const EINTR = Int32(4)
const EIO = Int32(5)
const EBADF = Int32(9)
const EAGAIN = Int32(11)
const ENOMEM = Int32(12)
const EACCES = Int32(13)
const EEXIST = Int32(17)
const EXDEV = Int32(18)
const ENOTDIR = Int32(20)
const EISDIR = Int32(21)
const EINVAL = Int32(22)
const ENOSPC = Int32(28)
const EPIPE = Int32(32)
const EDOM = Int32(33)
const ERANGE = Int32(34)
