# Strings of a program's own type, which defines `ncodeunits`, `codeunit`, `isvalid` and `iterate`.
#
# Indexing follows from those. Whatever works on bytes is given a copy as a `String`, and the
# indices that it finds there are translated back.

# Calls the type's own method, which may take only an `Int`.
own_method(f::F, s::AbstractString, i::Integer) where {F} =
    i isa Int ? throw(MethodError(f, (s, i))) : f(s, Int(i))

# A substring of such a string passes those four on to it.
own_method(::typeof(isvalid), s::SubString, i::Integer) =
    has_byte(s, Int(i)) && isvalid(s.string, s.offset + Int(i))

own_method(::typeof(codeunit), s::SubString, i::Integer) =
    has_byte(s, Int(i)) ? codeunit(s.string, s.offset + Int(i)) : throw(BoundsError(s, i))

function own_method(::typeof(iterate), s::SubString, i::Integer)
    has_byte(s, Int(i)) || return nothing
    c, next = iterate(s.string, s.offset + Int(i))
    return (c, next - s.offset)
end

# The first index from `i` on, in steps of `step`, at which a character starts or the string ends.
function valid_index_from(s::AbstractString, i::Int, step::Int)
    while has_byte(s, i) && !isvalid(s, i)
        i += step
    end
    return i
end

# The index in `String(s)` of the character that has the index `i` in `s`.
function utf8_index(s::AbstractString, i::Int)
    i == 0 && return 0
    1 <= i <= ncodeunits(s) + 1 || throw(BoundsError(s, i))
    return 1 + ncodeunits(copy_slice(s, 1, thisind(s, i)))
end

# The other way round.
own_index(::AbstractString, ::Nothing) = nothing
own_index(s::AbstractString, found::UnitRange{Int}) =
    own_index(s, first(found)):own_index(s, last(found))

function own_index(s::AbstractString, found::Int)
    i, reached = min(found, 1), 1
    while reached < found
        reached += ncodeunits(Char(s[i]))
        i = nextind(s, i)
    end
    return reached > max(found, 1) ? prevind(s, i) : i
end

search_as_utf8(search::F, pattern, s::AbstractString, index::Integer) where {F} =
    own_index(s, search(pattern, String(s), utf8_index(s, Int(index))))

# The substrings of `s` that stand where `pieces` do in `String(s)`.
function own_pieces(s::AbstractString, pieces::Vector{SubString{String}})
    indices = Int[]  # for each byte of the copy
    for i in eachindex(s), _ in 1:ncodeunits(Char(s[i]))
        push!(indices, i)
    end
    push!(indices, ncodeunits(s) + 1)
    return typeof(SubString(s))[byte_slice(s, indices[p.offset+1], indices[p.offset+p.ncodeunits+1])
                                for p in pieces]
end
own_piece(s::AbstractString, piece::SubString{String}) = own_pieces(s, [piece])[1]
