# Text as C's `wchar_t *`, which on Linux holds code points.

export Cwstring

"C's `wchar_t *`, ended by a zero. `ccall` makes one from a string, which must hold no NUL."
struct Cwstring
    address::Ptr{Cwchar_t}
end

pointer(text::Cwstring) = text.address
convert(::Type{Cwstring}, p::Ptr) = Cwstring(p)
convert(::Type{Ptr{T}}, text::Cwstring) where {T} = Ptr{T}(text.address)
==(text::Cwstring, p::Ptr) = text.address == p
==(p::Ptr, text::Cwstring) = text.address == p
show(io::IO, text::Cwstring) = print(io, "Cwstring(", repr(UInt(text.address)), ")")

function cconvert(::Type{Cwstring}, text::AbstractString)
    '\0' in text &&
        throw(ArgumentError("embedded NULs are not allowed in C strings: $(repr(text))"))
    return push!(transcode(Cwchar_t, text), 0)
end
unsafe_convert(::Type{Cwstring}, units::Vector{Cwchar_t}) = Cwstring(pointer(units))
