# Marking a place in a stream, to go back to. A stream keeps it in its field `mark`, or else -1.

export mark, unmark, reset, ismarked

"Remembers the position of `io` for `reset`, and returns it."
mark(io::IO) = io.mark = position(io)

"Whether `io` has a mark."
ismarked(io::IO) = io.mark >= 0

"Removes the mark of `io`, and tells whether there was one."
unmark(io::IO) = ismarked(io) && (io.mark = -1; true)

"Moves `io` back to its mark and removes that. Returns the position."
function reset(io::IO)
    ismarked(io) || throw(ArgumentError("$(typeof(io)) not marked"))
    place = io.mark
    seek(io, place)
    unmark(io)
    return place
end
