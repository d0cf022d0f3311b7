# Searching strings. A pattern is a string, a character, a collection of characters, a function that
# tests one, or a regex. Each kind supplies `next_span`, on which splitting and replacing rest too.
#
# A span is `(start, stop)`: a match's index, and the index just past it. `start` is 0 for none.

export AbstractPattern, occursin, contains, startswith, endswith

const NO_SPAN = (0, 0)

# The first match that starts at or after `i`, which is in `1:ncodeunits(s)+1`.
function next_span(part::AbstractString, s::AbstractString, i::Int)
    part isa Utf8String || return next_span(String(part), s, i)
    count = ncodeunits(part)
    while true
        offset = GC.@preserve s part ccall(:vitrolib_find_bytes, Int,
                                           (Ptr{UInt8}, Int, Ptr{UInt8}, Int), pointer(s, i),
                                           ncodeunits(s) - i + 1, pointer(part), count)
        offset < 0 && return NO_SPAN
        i += offset
        is_whole_characters(s, i, i + count) && return (i, i + count)
        i += 1
    end
end

is_whole_characters(s::AbstractString, start::Int, stop::Int) =
    is_char_boundary(s, start) && is_char_boundary(s, stop)

function next_span(c::Char, s::AbstractString, i::Int)
    isascii(c) || return next_span(==(c), s, i)
    offset = GC.@preserve s find_byte(pointer(s, i), ncodeunits(s) - i + 1, lead_byte(c))
    return offset < 0 ? NO_SPAN : (i + offset, i + offset + 1)
end

next_span(chars::CharChoice, s::AbstractString, i::Int) = next_span(in(chars), s, i)

function next_span(test::Function, s::AbstractString, i::Int)
    while true
        next = iterate(s, i)
        next === nothing && return NO_SPAN
        c, stop = next
        test(c) && return (i, stop)
        i = stop
    end
end

# The last match that lies wholly before `stop`, which is in `1:ncodeunits(s)+1`.
function previous_span(part::AbstractString, s::AbstractString, stop::Int)
    part isa Utf8String || return previous_span(String(part), s, stop)
    count = ncodeunits(part)
    count == 0 && return (stop, stop)
    start = stop - count + 1
    while (start = previous_byte(s, byte_at(part, 1), start)) > 0
        has_bytes_at(s, start, part) && is_whole_characters(s, start, start + count) &&
            return (start, start + count)
    end
    return NO_SPAN
end

function previous_span(c::Char, s::AbstractString, stop::Int)
    isascii(c) || return previous_span(==(c), s, stop)
    start = previous_byte(s, lead_byte(c), stop)
    return start == 0 ? NO_SPAN : (start, start + 1)
end

# The index of the last `byte` before `stop`, or 0.
previous_byte(s::AbstractString, byte::UInt8, stop::Int) =
    1 + GC.@preserve s ccall(:vitrolib_find_last_byte, Int, (Ptr{UInt8}, Int, UInt8),
                             pointer(s), max(stop - 1, 0), byte)

previous_span(chars::CharChoice, s::AbstractString, stop::Int) = previous_span(in(chars), s, stop)

function previous_span(test::Function, s::AbstractString, stop::Int)
    while stop > 1
        start = prevind(s, stop)
        test(s[start]) && return (start, stop)
        stop = start
    end
    return NO_SPAN
end

"The supertype of patterns that are more than literal text: in Vitro, only `Regex`."
abstract type AbstractPattern end

# The patterns that match a range of indices, and those that match at one.
const RangePattern = Union{AbstractString,AbstractPattern}
const TextPattern = Union{RangePattern,AbstractChar,Function}

# What the find functions return for a span.
function found_indices(pattern, s::AbstractString, (start, stop)::Tuple{Int,Int})
    start == 0 && return nothing
    pattern isa RangePattern || return start
    return start:(stop > start ? prevind(s, stop) : start - 1)
end

# An index inside a character, or past the end, is an error only in a search for one character.
is_one_character(pattern) = !(pattern isa RangePattern) ||
    pattern isa AbstractString && !isempty(pattern) && nextind(pattern, 1) > ncodeunits(pattern)

function findnext(pattern::TextPattern, s::AbstractString, index::Integer)
    s isa Utf8String || return search_as_utf8(findnext, pattern, s, index)
    i = Int(index)
    1 <= i <= ncodeunits(s) + 1 || throw(BoundsError(s, i))
    thisind(s, i) != i && is_one_character(pattern) && throw(StringIndexError(s, i))
    pattern isa AbstractString && isempty(pattern) && return i:i-1
    return found_indices(pattern, s, next_span(pattern, s, i))
end

function findprev(pattern::TextPattern, s::AbstractString, index::Integer)
    s isa Utf8String || return search_as_utf8(findprev, pattern, s, index)
    i = Int(index)
    i > ncodeunits(s) && !is_one_character(pattern) && (i = ncodeunits(s))
    0 <= i <= ncodeunits(s) + 1 || throw(BoundsError(s, i))
    pattern isa AbstractString && isempty(pattern) && return max(i, 1):max(i, 1)-1
    i > ncodeunits(s) && return nothing
    return found_indices(pattern, s, previous_span(pattern, s, nextind(s, i)))
end

findfirst(pattern::TextPattern, s::AbstractString) = findnext(pattern, s, 1)
findlast(pattern::TextPattern, s::AbstractString) = findprev(pattern, s, lastindex(s))

# Calls `f` with the span of each match in turn.
function foreach_span(f, pattern, s::AbstractString, overlap::Bool)
    i = 1
    while true
        start, stop = next_span(pattern, s, i)
        start == 0 && return
        f((start, stop))
        start > ncodeunits(s) && return
        i = overlap || stop == start ? nextind(s, start) : stop
    end
end

function findall(pattern::TextPattern, s::AbstractString; overlap::Bool = false)
    s isa Utf8String || return map(i -> own_index(s, i), findall(pattern, String(s); overlap))
    found = pattern isa RangePattern ? UnitRange{Int}[] : Int[]
    foreach_span(span -> push!(found, found_indices(pattern, s, span)), pattern, s, overlap)
    return found
end

function count(pattern::Union{RangePattern,AbstractChar}, s::AbstractString; overlap::Bool = false)
    s isa Utf8String || return count(pattern, String(s); overlap)
    pattern isa Char && isascii(pattern) && return count_byte(lead_byte(pattern), s)
    total = Ref(0)
    foreach_span(_ -> total[] += 1, pattern, s, overlap)
    return total[]
end

function count(f::Fix2{<:Union{typeof(==),typeof(isequal)},Char}, s::AbstractString; init = 0)
    s isa Utf8String || return count(f, String(s); init)
    return init + (isascii(f.x) ? count_byte(lead_byte(f.x), s) : count(c -> f(c), s))
end

function count_byte(byte::UInt8, s::AbstractString)
    total = 0
    for i in 1:ncodeunits(s)
        total += byte_at(s, i) === byte
    end
    return total
end

"Whether `pattern`, a string, character or regex, matches anywhere in `s`."
occursin(pattern::Union{RangePattern,AbstractChar}, s::AbstractString) =
    next_span(pattern, s isa Utf8String ? s : String(s), 1)[1] != 0
occursin(s) = Fix2(occursin, s)

"`occursin` with its arguments the other way round."
contains(s::AbstractString, pattern) = occursin(pattern, s)
contains(pattern) = Fix2(contains, pattern)

in(c::AbstractChar, s::AbstractString) = occursin(c, s)
in(::AbstractString, ::AbstractString) =
    error("use occursin(needle, haystack) for string containment")

"Whether `s` starts with a string, a match of a regex, a character, or one of several characters."
startswith(s::AbstractString, prefix::AbstractString) =
    !(s isa Utf8String && prefix isa Utf8String) ? startswith(String(s), String(prefix)) :
    has_bytes_at(s, 1, prefix) && is_char_boundary(s, ncodeunits(prefix) + 1)
startswith(s::AbstractString, chars::CharChoice) = !isempty(s) && first(s) in chars
startswith(prefix) = Fix2(startswith, prefix)

"Like `startswith`, at the end of the string."
function endswith(s::AbstractString, suffix::AbstractString)
    s isa Utf8String && suffix isa Utf8String || return endswith(String(s), String(suffix))
    start = ncodeunits(s) - ncodeunits(suffix) + 1
    return has_bytes_at(s, start, suffix) && is_char_boundary(s, start)
end
endswith(s::AbstractString, chars::CharChoice) = !isempty(s) && last(s) in chars
endswith(suffix) = Fix2(endswith, suffix)

is_char_boundary(s::AbstractString, i::Int) = thisind(s, i) == i
