# The module Mmap, for reading. The file is read at once, since an array that shares another's
# memory could not keep a mapping alive.

export mmap

"""
    mmap(io_or_path, Array{T,N} = Vector{UInt8}, [size], [offset]; shared = true)

The bytes of a file as an array, from `offset` or else the stream's position, which stays. A vector
goes to the end by default. Changes never reach the file, so a writable stream needs
`shared = false`.
"""
function mmap(io::IO, ::Type{Array{T,N}} = Vector{UInt8},
              size::Union{Integer,NTuple{N,Integer}} = (filesize(io) - position(io)) ÷ sizeof(T),
              offset::Integer = position(io); grow::Bool = true, shared::Bool = true) where {T,N}
    isbitstype(T) || throw(ArgumentError("unable to mmap $T; must satisfy isbitstype(T) == true"))
    shared && iswritable(io) && unsupported("writing to a file through `mmap`")
    array, start = Array{T,N}(undef, size), position(io)
    0 <= offset <= filesize(io) - sizeof(array) ||
        throw(ArgumentError("the file has no $(sizeof(array)) bytes at the offset $offset"))
    read!(seek(io, offset), array)
    seek(io, start)
    return array
end

mmap(path::AbstractString, arguments...; options...) =
    open(io -> mmap(io, arguments...; options...), path)
