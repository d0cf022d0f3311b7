# Splitting strings at a pattern, and replacing its matches. search.jl says what a pattern is.

export split, rsplit, eachsplit

struct SplitIterator{S<:AbstractString,F}
    str::S
    splitter::F
    limit::Int
    keepempty::Bool
end

"Like `split`, but finds each piece only when it is asked for."
eachsplit(s::AbstractString, splitter; limit::Integer = 0, keepempty::Bool = true) =
    SplitIterator(s, splitter, Int(limit), keepempty)
eachsplit(s::AbstractString; limit::Integer = 0, keepempty::Bool = false) =
    SplitIterator(s, isspace, Int(limit), keepempty)

eltype(::Type{<:SplitIterator}) = SubString{String}
IteratorSize(::Type{<:SplitIterator}) = SizeUnknown()

# The state: where the next piece starts (0 after the last), where to search from, and its number.
function iterate(pieces::SplitIterator, state::NTuple{3,Int} = (1, 1, 1))
    piece, from, number = state
    piece == 0 && return nothing
    s = pieces.str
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

function collect_pieces(pieces::SplitIterator)
    result = SubString{String}[]
    for piece in pieces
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
    collect_pieces(SplitIterator(s, splitter, Int(limit), keepempty))
split(s::AbstractString; limit::Integer = 0, keepempty::Bool = false) =
    collect_pieces(SplitIterator(s, isspace, Int(limit), keepempty))

"Like `split`, working from the end, so that with a `limit` the first piece holds what is left."
function rsplit(s::AbstractString, splitter; limit::Integer = 0, keepempty::Bool = true)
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

function replace(s::AbstractString, rules::Pair...; count::Integer = typemax(Int))
    count >= 0 || throw(DomainError(count, "`count` must be non-negative."))
    io = string_builder(ncodeunits(s))
    write_replaced(io, s, rules, Int(count))
    return take_string!(io)
end

function replace(io::IO, s::AbstractString, rules::Pair...; count::Integer = typemax(Int))
    write(io, replace(s, rules...; count))
    return io
end

# One pass over `s`: the earliest match wins, and among those the first rule.
function write_replaced(io::IOBuffer, s::AbstractString, rules::Tuple, count::Int)
    spans = Tuple{Int,Int}[next_span(rule.first, s, 1) for rule in rules]
    copied = 1  # the first byte not yet written or replaced
    for _ in 1:count
        winner = earliest_span(spans)
        winner == 0 && break
        start, stop = spans[winner]
        if stop > copied || copied == 1  # an empty match right after a replacement is ignored
            write_slice(io, s, copied, start)
            rule = rules[winner]
            write_replacement(io, rule.second, rule.first, s, start, stop)
        end
        copied = stop
        start > ncodeunits(s) && break
        from = stop > start ? stop : nextind(s, start)
        for k in eachindex(spans)
            0 < spans[k][1] < from && (spans[k] = next_span(rules[k].first, s, from))
        end
    end
    write_slice(io, s, copied, ncodeunits(s) + 1)
    return
end

function earliest_span(spans::Vector{Tuple{Int,Int}})
    winner = 0
    for k in eachindex(spans)
        start = spans[k][1]
        start != 0 && (winner == 0 || start < spans[winner][1]) && (winner = k)
    end
    return winner
end

function write_replacement(io::IOBuffer, replacement, pattern, s::AbstractString, start::Int,
                           stop::Int)
    replacement isa Function || return print(io, replacement)
    print(io, replacement(pattern isa RangePattern ? byte_slice(s, start, stop) : s[start]))
end
