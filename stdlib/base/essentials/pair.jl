# Pairs, which also act as collections of two elements.

export Pair, =>

"`first => second` holds two values, such as a key and what it maps to."
struct Pair{A,B}
    first::A
    second::B
end

const (=>) = Pair

convert(::Type{Pair{A,B}}, p::Pair) where {A,B} =
    p isa Pair{A,B} ? p : Pair{A,B}(p.first, p.second)

promote_rule(::Type{Pair{A,B}}, ::Type{Pair{C,D}}) where {A,B,C,D} =
    Pair{promote_type(A, C),promote_type(B, D)}

length(::Pair) = 2
eltype(::Type{Pair{A,B}}) where {A,B} = Union{A,B}
iterate(p::Pair, i::Int = 1) = i > 2 ? nothing : (getfield(p, i), i + 1)
indexed_iterate(p::Pair, i::Int) = (getfield(p, i), 2)
indexed_iterate(p::Pair, i::Int, _) = (getfield(p, i), add_int(i, 1))
getindex(p::Pair, i::Integer) = getfield(p, Int(i))
firstindex(::Pair) = 1
lastindex(::Pair) = 2
first(p::Pair) = getfield(p, :first)
last(p::Pair) = getfield(p, :second)
reverse(p::Pair{A,B}) where {A,B} = Pair{B,A}(p.second, p.first)

==(p::Pair, q::Pair) = (p.first == q.first) & (p.second == q.second)
isequal(p::Pair, q::Pair) = isequal(p.first, q.first) && isequal(p.second, q.second)
isless(p::Pair, q::Pair) =
    isequal(p.first, q.first) ? isless(p.second, q.second) : isless(p.first, q.first)
hash(p::Pair, h::UInt64) = hash(p.second, hash(p.first, h))

# The arrow form is used only if reading it back gives the same type, or the container says it.
function shows_as_arrow(io::IO, p::Pair)
    typeof(p) === typeof(p.first => p.second) && return true
    return get(io, :typeinfo, Any) === typeof(p)
end

function show(io::IO, p::Pair)
    if !shows_as_arrow(io, p)
        show(io, typeof(p))
        return show_call(field_context(io, nothing, 1), "", (p.first, p.second))
    end
    show_pair_side(field_context(io, p, 1), p.first)
    print(io, get(io, :compact, false) ? "=>" : " => ")
    show_pair_side(field_context(io, p, 2), p.second)
end

function show_pair_side(io::IO, x)
    if x isa Pair && shows_as_arrow(io, x)
        show_call(io, "", (x,))
    elseif x isa ComposedFunction
        show(io, x)
    else
        show_operand(io, x)
    end
end
