# Bytes to and from hexadecimal text.

export bytes2hex, hex2bytes, hex2bytes!

const HEX_DIGITS = "0123456789abcdef"

"Two hexadecimal digits for each of the bytes. With `io`, prints them."
bytes2hex(bytes) = sprint(bytes2hex, bytes)

function bytes2hex(io::IO, bytes)
    eltype(bytes) === UInt8 || throw(ArgumentError("eltype of iterator not UInt8"))
    for byte in bytes
        write(io, codeunit(HEX_DIGITS, (byte >> 4) + 1))
        write(io, codeunit(HEX_DIGITS, (byte & 0x0f) + 1))
    end
end

"The bytes that a string, or a vector of its bytes, spells with two hexadecimal digits each."
hex2bytes(text::AbstractString) = hex2bytes(codeunits(text))

function hex2bytes(text::AbstractVector{UInt8})
    iseven(length(text)) || throw(ArgumentError("length of iterable must be even"))
    digits = [digit_value(byte, 16) for byte in from_one(text)]
    all(<(16), digits) || throw(ArgumentError("byte is not an ASCII hexadecimal digit"))
    return UInt8[16 * digits[i] + digits[i+1] for i in 1:2:length(digits)]
end

"Like `hex2bytes`, but into `bytes`, which must have the right length."
function hex2bytes!(bytes::AbstractArray{UInt8}, text)
    decoded = hex2bytes(text)
    length(bytes) == length(decoded) ||
        throw(ArgumentError("length of output array must be half of the length of input iterator"))
    return copyto!(bytes, decoded)
end
