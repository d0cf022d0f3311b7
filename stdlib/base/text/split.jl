# Splitting strings at a pattern. search.jl says what a pattern is.

export split, rsplit, eachsplit, eachrsplit

struct SplitIterator{S<:AbstractString,F}
    str::S
    splitter::F
    limit::Int
    keepempty::Bool
end

"Like `split`, but finds each piece only when it is asked for."
eachsplit(s::AbstractString, splitter; limit::Integer = 0, keepempty::Bool = true) =
    s isa Utf8String ? SplitIterator(s, splitter, Int(limit), keepempty) :
    split(s, splitter; limit, keepempty)
eachsplit(s::AbstractString; limit::Integer = 0, keepempty::Bool = false) =
    eachsplit(s, isspace; limit, keepempty)

eltype(::Type{<:SplitIterator}) = SubString{String}
IteratorSize(::Type{<:SplitIterator}) = SizeUnknown()

# The state: where the next piece starts (0 after the last), where to search from, and its number.
function iterate(pieces::SplitIterator, state::NTuple{3,Int} = (1, 1, 1))
    piece, from, number = state
    piece == 0 && return nothing
    s = pieces.str
    1 <= piece <= from <= ncodeunits(s) + 1 || throw(BoundsError(s, piece:from))
    while number != pieces.limit
        start, stop = next_span(pieces.splitter, s, from)
        has_byte(s, start) || break
        from = stop > start ? stop : nextind(s, start)
        stop > piece || continue  # an empty match does not end a piece before it has begun
        if start > piece || pieces.keepempty
            return (byte_slice(s, piece, start), (stop, from, number + 1))
        end
        piece = stop
    end
    (pieces.keepempty || has_byte(s, piece)) || return nothing
    return (byte_slice(s, piece, ncodeunits(s) + 1), (0, 0, 0))
end

function collect_pieces(s::AbstractString, splitter::F, limit::Int, keepempty::Bool) where {F}
    s isa Utf8String || return own_pieces(s, collect_pieces(String(s), splitter, limit, keepempty))
    result = SubString{String}[]
    for piece in SplitIterator(s, splitter, limit, keepempty)
        push!(result, piece)
    end
    return result
end

"""
    split(s, splitter; limit = 0, keepempty = true)
    split(s; limit = 0, keepempty = false)

The pieces of `s` between the matches of `splitter`, or between white space. With a `limit`, the
last piece holds all that is left.
"""
split(s::AbstractString, splitter; limit::Integer = 0, keepempty::Bool = true) =
    collect_pieces(s, splitter, Int(limit), keepempty)
split(s::AbstractString; limit::Integer = 0, keepempty::Bool = false) =
    collect_pieces(s, isspace, Int(limit), keepempty)

"Like `split`, working from the end, so that with a `limit` the first piece holds what is left."
function rsplit(s::AbstractString, splitter; limit::Integer = 0, keepempty::Bool = true)
    s isa Utf8String || return own_pieces(s, rsplit(String(s), splitter; limit, keepempty))
    pieces = SubString{String}[]
    piece_stop = ncodeunits(s) + 1
    while length(pieces) + 1 != limit && piece_stop > 1
        start, stop = previous_span(splitter, s, piece_stop)
        if start == stop  # no match, or an empty one, which parts the last character from the rest
            start = stop = start == 0 ? 0 : prevind(s, piece_stop)
            start > 1 || break
        end
        (keepempty || stop < piece_stop) && push!(pieces, byte_slice(s, stop, piece_stop))
        piece_stop = start
    end
    (keepempty || piece_stop > 1) && push!(pieces, byte_slice(s, 1, piece_stop))
    return reverse!(pieces)
end
rsplit(s::AbstractString; limit::Integer = 0, keepempty::Bool = false) =
    rsplit(s, isspace; limit, keepempty)

"Iterates over the pieces that `rsplit` gives, from the last to the first."
eachrsplit(s::AbstractString, splitter...; keywords...) =
    Iterators.reverse(rsplit(s, splitter...; keywords...))
