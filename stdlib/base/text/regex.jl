# Regular expressions, matched by PCRE2 through runtime/natives/regex.c.

export Regex, AbstractMatch, RegexMatch, @r_str, match, eachmatch

"""
    Regex(pattern, flags = "")

A regular expression, usually written `r"pattern"flags`. The flags are `i` (ignore case), `m` (`^`
and `\$` match at each line), `s` (`.` matches a newline) and `x` (ignore spaces and comments).
"""
mutable struct Regex <: AbstractPattern
    const pattern::String
    const flags::String
    const compiled::Ptr{Nothing}  # C sets this, to collected memory that it keeps alive

    function Regex(pattern::AbstractString, flags::AbstractString = "")
        for flag in flags
            flag === 'a' && unsupported("the regex flag `a`")
            flag in "imsx" || throw(ArgumentError("unknown regex flag: $flag"))
        end
        regex = new(String(pattern), isempty(flags) ? "" : filter(in(flags), "imsx"), C_NULL)
        ccall(:vitrolib_regex_compile, Nothing, (Any,), regex)
        return regex
    end
end

"A `Regex`, compiled once, when the macro is expanded."
macro r_str(pattern, flags...)
    return Regex(pattern, flags...)
end

==(a::Regex, b::Regex) = a.pattern == b.pattern && a.flags == b.flags
hash(regex::Regex, h::UInt64) = hash(regex.pattern, hash(regex.flags, h))

show(io::IO, regex::Regex) = print(io, raw_literal("r", regex.pattern), regex.flags)

# A product of regexes and literal text matches each in turn.
function *(a::Union{Regex,TextPiece}, b::Union{Regex,TextPiece}, others::Union{Regex,TextPiece}...)
    parts = Any[a, b, others...]
    shared = filter(flag -> all(part -> !(part isa Regex) || flag in part.flags, parts), "imsx")
    return Regex(join(pattern_of_factor(part, shared) for part in parts), shared)
end
*(regex::Regex) = regex

pattern_of_factor(regex::Regex, shared::String) =
    string("(?", filter(!in(shared), regex.flags), ":", regex.pattern, ")")
pattern_of_factor(text::TextPiece, ::String) =
    string("\\Q", replace(string(text), "\\E" => "\\\\E\\QE"), "\\E")

^(regex::Regex, count::Integer) = Regex("(?:$(regex.pattern)){$count}", regex.flags)

# Restrictions on a search. regex.c has the same numbers.
const MATCH_ANYWHERE = 0
const MATCH_AT_START = 1
const MATCH_AT_END = 2
const MATCH_NONEMPTY_AT_START = 3

# Searches `s` from index `i`. Until the next search, `group_span` then has what matched.
search_regex(regex::Regex, s::AbstractString, i::Int, restriction::Int = MATCH_ANYWHERE) =
    search_regex(regex, String(s), i, restriction)
search_regex(regex::Regex, s::String, i::Int, restriction::Int) =
    search_regex(regex, s, 0, ncodeunits(s), i, restriction)
search_regex(regex::Regex, s::SubString{String}, i::Int, restriction::Int) =
    search_regex(regex, s.string, s.offset, s.ncodeunits, i, restriction)
search_regex(regex::Regex, whole::String, offset::Int, count::Int, i::Int, restriction::Int) =
    ccall(:vitrolib_regex_search, Bool, (Any, String, Int, Int, Int, Int),
          regex, whole, offset, count, i - 1, restriction)

# Group 0 is the whole match. A group that took no part has `NO_SPAN`.
group_span(group::Int) = (ccall(:vitrolib_regex_boundary, Int, (Int,), 2 * group),
                          ccall(:vitrolib_regex_boundary, Int, (Int,), 2 * group + 1))

group_count(regex::Regex) = ccall(:vitrolib_regex_group_count, Int, (Any,), regex)

# The name of a group, or failing that its number.
group_key(regex::Regex, group::Int) =
    ccall(:vitrolib_regex_group_key, Any, (Any, Int), regex, group)::Union{String,Int}

# The number of the group called `name`, or 0.
function group_number(regex::Regex, name::Union{AbstractString,Symbol})
    text = String(name)
    for group in 1:group_count(regex)
        group_key(regex, group) === text && return group
    end
    return 0
end

next_span(regex::Regex, s::AbstractString, i::Int) =
    search_regex(regex, s, i) ? group_span(0) : NO_SPAN

occursin(regex::Regex, s::AbstractString; offset::Integer = 0) =
    search_regex(regex, s, Int(offset) + 1)

startswith(s::AbstractString, regex::Regex) = search_regex(regex, s, 1, MATCH_AT_START)
endswith(s::AbstractString, regex::Regex) = search_regex(regex, s, 1, MATCH_AT_END)

# As in Julia, the match's length is what goes, though in invalid text it may start further on.
function chopprefix(s::AbstractString, regex::Regex)
    s isa Utf8String || return own_piece(s, chopprefix(String(s), regex))
    start, stop = startswith(s, regex) ? group_span(0) : NO_SPAN
    return SubString(s, 1 + stop - start)
end
function chopsuffix(s::AbstractString, regex::Regex)
    s isa Utf8String || return own_piece(s, chopsuffix(String(s), regex))
    start, stop = endswith(s, regex) ? group_span(0) : NO_SPAN
    return byte_slice(s, 1, start < stop ? start : ncodeunits(s) + 1)
end

"The supertype of what `match` gives."
abstract type AbstractMatch end

const Capture = Union{Nothing,SubString{String}}

"""
What a regex matched: the text `match`, at index `offset`, and for each group its text in `captures`
and its index in `offsets`. Index it by a group's number or name, or iterate over the captures.
"""
struct RegexMatch{S<:AbstractString} <: AbstractMatch
    match::SubString{S}
    captures::Vector{Union{Nothing,SubString{S}}}
    offset::Int
    offsets::Vector{Int}
    regex::Regex
end

# The match that the latest search, of `s`, found.
function latest_match(regex::Regex, s::AbstractString)
    count = group_count(regex)
    captures = Vector{Capture}(undef, count)
    offsets = Vector{Int}(undef, count)
    for group in 1:count
        start, stop = group_span(group)
        captures[group] = start == 0 ? nothing : byte_slice(s, start, stop)
        offsets[group] = start
    end
    start, stop = group_span(0)
    return RegexMatch{String}(byte_slice(s, start, stop), captures, start, offsets, regex)
end

"The first `RegexMatch` in `s`, from index `start` on, or `nothing`."
match(regex::Regex, s::AbstractString, start::Integer = 1) =
    !(s isa Utf8String) ? match(regex, String(s), utf8_index(s, Int(start))) :
    search_regex(regex, s, Int(start)) ? latest_match(regex, s) : nothing

getindex(m::RegexMatch, group::Integer) = m.captures[group]

function getindex(m::RegexMatch, name::Union{AbstractString,Symbol})
    group = group_number(m.regex, name)
    group > 0 || error("no capture group named $name found in regex")
    return m.captures[group]
end

haskey(m::RegexMatch, group::Integer) = 1 <= group <= length(m)
haskey(m::RegexMatch, name::Union{AbstractString,Symbol}) = group_number(m.regex, name) > 0
keys(m::RegexMatch) = map(group -> group_key(m.regex, group), 1:length(m))
length(m::RegexMatch) = length(m.captures)
eltype(::Type{<:RegexMatch}) = Capture
iterate(m::RegexMatch, group::Int = 1) = group <= length(m) ? (m[group], group + 1) : nothing

Dict(m::RegexMatch) = Dict(pairs(m))
NamedTuple(m::RegexMatch) = NamedTuple(Symbol(key) => capture for (key, capture) in pairs(m))

function show(io::IO, m::RegexMatch)
    print(io, "RegexMatch(", repr(m.match))
    for group in 1:length(m)
        print(io, ", ", group_key(m.regex, group), "=", repr(m[group]))
    end
    print(io, ")")
end

struct RegexMatchIterator{S<:AbstractString}
    regex::Regex
    string::S
    overlap::Bool
end

"Iterates over the matches of `regex` in `s`. With `overlap`, one may start inside another."
eachmatch(regex::Regex, s::AbstractString; overlap::Bool = false) =
    RegexMatchIterator(regex, s isa Utf8String ? s : String(s), overlap)

eltype(::Type{<:RegexMatchIterator}) = RegexMatch
IteratorSize(::Type{<:RegexMatchIterator}) = SizeUnknown()

function iterate(matches::RegexMatchIterator, (i, was_empty)::Tuple{Int,Bool} = (1, false))
    regex, s = matches.regex, matches.string
    # After an empty match, the next one must be longer or start later.
    if !(was_empty && search_regex(regex, s, i, MATCH_NONEMPTY_AT_START))
        was_empty && i > ncodeunits(s) && return nothing
        search_regex(regex, s, was_empty ? nextind(s, i) : i) || return nothing
    end
    start, stop = group_span(0)
    next = matches.overlap && stop > start ? nextind(s, start) : stop
    return (latest_match(regex, s), (next, stop == start))
end
