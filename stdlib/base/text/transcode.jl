# Text in other encodings: UTF-16 and UTF-32, as vectors of their code units, and ASCII.

export transcode, ascii

const WideUnit = Union{UInt16,UInt32,Int32}

"`transcode(T, text)` gives text, or code units, as a `String` or as code units of type `T`."
transcode(::Type{String}, text::AbstractString) = String(text)
transcode(::Type{String}, units::AbstractVector{UInt8}) = String(collect(units))
transcode(::Type{String}, units::AbstractVector{<:Union{UInt32,Int32}}) = join(Char.(units))

function transcode(::Type{String}, units::AbstractVector{UInt16})
    io, i = string_builder(length(units)), firstindex(units)
    while i <= lastindex(units)
        unit, following = UInt32(units[i]), UInt32(get(units, i + 1, 0x0000))
        is_pair = 0xd800 <= unit < 0xdc00 && 0xdc00 <= following < 0xe000
        write(io, Char(is_pair ? 0x10000 + (unit - 0xd800) << 10 + (following - 0xdc00) : unit))
        i += 1 + is_pair
    end
    return take_string!(io)
end

transcode(::Type{UInt8}, text::AbstractString) = codeunits(String(text))

function transcode(::Type{T}, text::AbstractString) where {T<:WideUnit}
    units = T[]
    for c in text
        code = codepoint(c)
        if T === UInt16 && code > 0xffff
            push!(units, 0xd800 + (code - 0x10000) >> 10, 0xdc00 + code & 0x3ff)
        else
            push!(units, code)
        end
    end
    return units
end

transcode(::Type{T}, units::AbstractVector) where {T<:Union{UInt8,WideUnit}} =
    eltype(units) === T ? units : Vector{T}(transcode(T, transcode(String, units)))

"`text` as a `String`. It is an error if any character is not ASCII."
function ascii(text::AbstractString)
    i = findfirst(!isascii, text)
    i === nothing || throw(ArgumentError("invalid ASCII at index $i in $(repr(text))"))
    return String(text)
end
