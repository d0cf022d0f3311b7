# Base64, after RFC 4648: three bytes as four characters.

export base64encode, base64decode, stringmime, Base64EncodePipe, Base64DecodePipe

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
const PADDING = UInt8('=')
const NOT_A_DIGIT = 0xff
const DIGIT_VALUES = digit_values()

function digit_values()
    values = fill(NOT_A_DIGIT, 256)
    for i in 1:64
        values[codeunit(ALPHABET, i)+1] = i - 1
    end
    return values
end

function encoded(bytes::Vector{UInt8})
    count = length(bytes)
    out = Vector{UInt8}(undef, 4cld(count, 3))
    byte(i::Int) = i <= count ? UInt32(bytes[i]) : UInt32(0)
    for group in 0:cld(count, 3)-1
        bits = byte(3group + 1) << 16 | byte(3group + 2) << 8 | byte(3group + 3)
        for k in 1:4
            out[4group+k] = codeunit(ALPHABET, Int(bits >> (24 - 6k) & 63) + 1)
        end
    end
    out[end-mod(-count, 3)+1:end] .= PADDING
    return String(out)
end

"""
    base64encode([writer = write], values...; context = nothing)

The bytes that `writer(io, values...)` writes, in Base64.
"""
function base64encode(writer::Function, values...; context = nothing)
    buffer = IOBuffer()
    writer(context === nothing ? buffer : IOContext(buffer, context), values...)
    return encoded(take!(buffer))
end

base64encode(values...; context = nothing) = base64encode(write, values...; context)

"The bytes that Base64 text stands for. White space in it is passed over."
base64decode(bytes::AbstractVector{UInt8}) = base64decode(String(collect(bytes)))

function base64decode(text::AbstractString)
    malformed(why::String) = throw(ArgumentError("malformed base64 sequence: $why"))
    out = Vector{UInt8}(undef, ncodeunits(text) * 3 ÷ 4)
    bits = held = count = 0
    for (i, byte) in enumerate(codeunits(text))
        digit = DIGIT_VALUES[byte+1]
        if digit != NOT_A_DIGIT
            bits, held = bits << 6 | digit, held + 6
            held >= 8 && (out[count+=1] = (bits >> (held -= 8)) % UInt8)
        elseif byte == PADDING && held != 6
            held = 0
        elseif !isspace(Char(byte))
            malformed("unexpected $(repr(Char(byte))) at byte $i")
        end
    end
    held == 6 && malformed("it ends in the middle of a byte")
    return resize!(out, count)
end

"How `x` shows as a MIME type: as it is if that is text, and otherwise in Base64."
function stringmime(mime::Union{MIME,AbstractString}, x; context = nothing)
    shown = repr(mime, x; context)
    return shown isa AbstractString ? shown : base64encode(shown)
end

"A stream that passes what it is given to `io` in Base64. `close` writes the last of it."
struct Base64EncodePipe <: IO
    io::IO
    pending::IOBuffer
end

Base64EncodePipe(io::IO) = Base64EncodePipe(io, IOBuffer())

Base.write(pipe::Base64EncodePipe, byte::UInt8) = write(pipe.pending, byte)
Base.close(pipe::Base64EncodePipe) = (write(pipe.io, encoded(take!(pipe.pending))); nothing)
Base.isreadable(::Base64EncodePipe) = false
Base.iswritable(::Base64EncodePipe) = true

"A stream of the bytes that the Base64 text in `io` stands for."
struct Base64DecodePipe <: IO
    io::IO
    decoded::IOBuffer
end

Base64DecodePipe(io::IO) = Base64DecodePipe(io, PipeBuffer())

function filled(pipe::Base64DecodePipe)
    eof(pipe.decoded) && !eof(pipe.io) && write(pipe.decoded, base64decode(read(pipe.io, String)))
    return pipe.decoded
end

Base.read(pipe::Base64DecodePipe, ::Type{UInt8}) = read(filled(pipe), UInt8)
Base.eof(pipe::Base64DecodePipe) = eof(filled(pipe))
Base.close(::Base64DecodePipe) = nothing
Base.isreadable(::Base64DecodePipe) = true
Base.iswritable(::Base64DecodePipe) = false
