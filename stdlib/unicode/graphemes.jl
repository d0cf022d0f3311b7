# Graphemes: what a reader sees as one character, such as a letter with its accents, or a flag.

export graphemes

struct GraphemeIterator{S<:AbstractString}
    s::S
end

"`graphemes(s)` iterates over the graphemes of a string, and `graphemes(s, m:n)` is some of them."
graphemes(s::AbstractString) = GraphemeIterator(s)

function graphemes(s::AbstractString, range::AbstractUnitRange{<:Integer})
    first(range) >= 1 || throw(ArgumentError("starting index $(first(range)) is not ≥ 1"))
    start = after = 1
    isempty(range) && return SubString(s, 1, 0)
    for count in 1:last(range)
        after <= ncodeunits(s) || throw(BoundsError(s, range))
        count == first(range) && (start = after)
        after = grapheme_end(s, after)
    end
    return SubString(s, start, prevind(s, after))
end

# The index after the grapheme that starts at `start`.
function grapheme_end(s::AbstractString, start::Int)
    previous, i = iterate(s, start)
    # Two ASCII characters join only as CRLF.
    isascii(previous) && previous != '\r' && i <= ncodeunits(s) && isascii(s[i]) && return i
    state = Ref(Int32(0))
    while (next = iterate(s, i)) !== nothing && !starts_grapheme(previous, next[1], state)
        previous, i = next
    end
    return i
end

function Base.iterate(all::GraphemeIterator, start::Int = 1)
    start > ncodeunits(all.s) && return nothing
    after = grapheme_end(all.s, start)
    return (SubString(all.s, start, prevind(all.s, after)), after)
end

Base.eltype(::Type{GraphemeIterator{S}}) where {S} = S <: SubString ? S : SubString{S}
Base.length(all::GraphemeIterator) = count(Returns(true), all)
Base.:(==)(a::GraphemeIterator, b::GraphemeIterator) = a.s == b.s
Base.hash(all::GraphemeIterator, h::UInt) = hash(all.s, h)
Base.isless(a::GraphemeIterator, b::GraphemeIterator) = isless(a.s, b.s)
Base.show(io::IO, all::GraphemeIterator{S}) where {S} =
    print(io, "length-", length(all), " GraphemeIterator{", S, "} for \"", all.s, "\"")
