# File descriptors, the numbers by which the system knows open files.

export RawFD, fd

"A file descriptor."
struct RawFD
    number::Int32
end

"The descriptor of an open file."
function fd end

cconvert(::Type{Int32}, descriptor::RawFD) = descriptor.number
