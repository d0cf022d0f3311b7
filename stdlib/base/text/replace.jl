# Replacing the matches of patterns in a string. search.jl says what a pattern is.

"""
    replace(s, pattern => replacement, ...; count)

Replaces the matches in a string, at most `count` of them. A replacement may be a function of the
matched text, or for a regex an `s"..."` string that names its groups.
"""
function replace(s::AbstractString, rules::Vararg{Pair,N}; count::Integer = typemax(Int)) where {N}
    s isa Utf8String || return replace(String(s), rules...; count)
    count >= 0 || throw(DomainError(count, "`count` must be non-negative."))
    matches = map(rule -> NextMatch(rule, s, 1), rules)
    earliest_match(matches) == 0 && return String(s)
    io = string_builder(ncodeunits(s))
    write_replaced(io, s, rules, matches, Int(count))
    return take_string!(io)
end

function replace(io::IO, s::AbstractString, rules::Pair...; count::Integer = typemax(Int))
    write(io, replace(s, rules...; count))
    return io
end

# The span of a rule's next match, which a search from the index `from` found.
struct NextMatch
    start::Int
    stop::Int
    from::Int
end

function NextMatch(rule::Pair, s::AbstractString, from::Int)
    start, stop = next_span(rule.first, s, from)
    return NextMatch(start, stop, from)
end

# One pass over `s`: the earliest match wins, and among those the first rule.
function write_replaced(io::IOBuffer, s::AbstractString, rules::Tuple, matches::Tuple, count::Int)
    copied = 1  # the first byte not yet written or replaced
    for _ in 1:count
        winner = earliest_match(matches)
        winner == 0 && break
        (; start, stop, from) = matches[winner]
        if stop > copied || copied == 1  # an empty match right after a replacement is ignored
            write_slice(io, s, copied, start)
            rule = rules[winner]
            # A substitution reads the groups of the latest search, which must be this rule's.
            length(rules) > 1 && rule.first isa Regex && rule.second isa SubstitutionString &&
                next_span(rule.first, s, from)
            write_replacement(io, rule.second, rule.first, s, start, stop)
        end
        copied = stop
        start > ncodeunits(s) && break
        matches = matches_from(rules, matches, s, stop > start ? stop : nextind(s, start))
    end
    write_slice(io, s, copied, ncodeunits(s) + 1)
    return
end

@inline matches_from(rules::Tuple, matches::Tuple, s::AbstractString, from::Int) =
    map((rule, old) -> 0 < old.start < from ? NextMatch(rule, s, from) : old, rules, matches)

@inline function earliest_match(matches::Tuple)
    winner = 0
    for k in 1:length(matches)
        start = matches[k].start
        start != 0 && (winner == 0 || start < matches[winner].start) && (winner = k)
    end
    return winner
end

function write_replacement(io::IOBuffer, replacement, pattern, s::AbstractString, start::Int,
                           stop::Int)
    replacement isa Function || return print(io, replacement)
    print(io, replacement(pattern isa RangePattern ? byte_slice(s, start, stop) : s[start]))
end
