# A run of bytes is found in a vector of them as a string is in a string.

const ByteVector = AbstractVector{<:Union{Int8,UInt8}}

occurs_at(part::ByteVector, bytes::ByteVector, i::Int) =
    all(k -> bytes[i+k] == part[begin+k], 0:length(part)-1)

function find_bytes(part::ByteVector, bytes::ByteVector, starts::AbstractRange{Int})
    found = findfirst(i -> occurs_at(part, bytes, i), starts)
    return found === nothing ? nothing : range(starts[found]; length = length(part))
end

function findnext(part::ByteVector, bytes::ByteVector, start::Integer)
    firstindex(bytes) <= start <= lastindex(bytes) + 1 || throw(BoundsError(bytes, start))
    return find_bytes(part, bytes, Int(start):lastindex(bytes)-length(part)+1)
end
findprev(part::ByteVector, bytes::ByteVector, stop::Integer) =
    find_bytes(part, bytes, min(Int(stop), lastindex(bytes))-length(part)+1:-1:firstindex(bytes))
findfirst(part::ByteVector, bytes::ByteVector) = findnext(part, bytes, firstindex(bytes))
findlast(part::ByteVector, bytes::ByteVector) = findprev(part, bytes, lastindex(bytes))
