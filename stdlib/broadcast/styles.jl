# Broadcast styles. Each operand has one, and the style that wins among them chooses the methods
# that evaluate the broadcast.

export BroadcastStyle, BroadcastFunction, broadcast, broadcast!, broadcastable, dotview, @__dot__

"""
    BroadcastStyle(T)
    BroadcastStyle(a, b)

The style of operands of type `T`, or the one that wins between two styles. A rule for two styles
needs to be given in only one order.
"""
abstract type BroadcastStyle end

"A style named after the type `T`. `Style{Tuple}` gives tuples."
struct Style{T} <: BroadcastStyle end

"What `BroadcastStyle(a, b)` gives where there is no rule."
struct Unknown <: BroadcastStyle end

"The supertype of styles for arrays of rank `N`. Unless that is `Any`, `S(Val(M))` has rank `M`."
abstract type AbstractArrayStyle{N} <: BroadcastStyle end

"A style of any rank, named after the array type `A`."
struct ArrayStyle{A<:AbstractArray} <: AbstractArrayStyle{Any} end

"The style that gives an `Array`, and yields to any other style of arrays."
struct DefaultArrayStyle{N} <: AbstractArrayStyle{N} end

"The style of arrays whose own styles have no rule between them. It gives an `Array`."
struct ArrayConflict <: AbstractArrayStyle{Any} end

const DefaultVectorStyle = DefaultArrayStyle{1}
const DefaultMatrixStyle = DefaultArrayStyle{2}

# The styles that no program has a say in.
const PlainStyle = Union{DefaultArrayStyle,Style{Tuple}}

ArrayStyle{A}(::Val) where {A} = ArrayStyle{A}()
DefaultArrayStyle(::Val{N}) where {N} = DefaultArrayStyle{N}()
DefaultArrayStyle{M}(::Val{N}) where {M,N} = DefaultArrayStyle{N}()
ArrayConflict(::Val) = ArrayConflict()

BroadcastStyle(::Type{<:AbstractArray{<:Any,N}}) where {N} = DefaultArrayStyle{N}()
BroadcastStyle(::Type{<:Broadcasted{S}}) where {S} = S()
BroadcastStyle(::Type{T}) where {T} =
    T <: Union{Number,Ref,AbstractChar} ? DefaultArrayStyle{0}() :
    T <: Tuple ? Style{Tuple}() : DefaultArrayStyle{ndims(T)}()

style_rank(::AbstractArrayStyle{N}) where {N} = N

# All the library's rules are one method, so that none is ambiguous with a program's.
function BroadcastStyle(a::BroadcastStyle, b::BroadcastStyle)
    (typeof(a) === typeof(b) || b isa Unknown) && return a
    a isa AbstractArrayStyle || return Unknown()
    b isa Style{Tuple} && return style_rank(a) === 0 ? b : a
    is_same_family = b isa AbstractArrayStyle && style_rank(a) isa Int && style_rank(b) isa Int &&
                     getfield(typeof(a), :name) === getfield(typeof(b), :name)
    b isa DefaultArrayStyle || is_same_family || return Unknown()
    return style_rank(a) === Any || typeof(b) === DefaultArrayStyle{style_rank(a)} ? a :
           typeof(a)(Val(max(style_rank(a), style_rank(b))))
end

"The style that wins, by the rules for both orders."
result_style(style::BroadcastStyle) = style
result_style(a::DefaultArrayStyle{M}, b::DefaultArrayStyle{N}) where {M,N} = slt_int(M, N) ? b : a

function result_style(a::BroadcastStyle, b::BroadcastStyle)
    forward, backward = BroadcastStyle(a, b), BroadcastStyle(b, a)
    if forward isa Unknown
        is_conflict = backward isa Unknown && a isa AbstractArrayStyle && b isa AbstractArrayStyle
        return is_conflict ? ArrayConflict() : backward
    end
    backward isa Unknown || typeof(forward) === typeof(backward) || error(
        "conflicting broadcast rules defined: $a with $b gives $forward, " *
        "but in the other order $backward")
    return forward
end

"The style that wins among those of the operands."
combine_styles(operands::Vararg{Any,N}) where {N} = joint_style(operands)
