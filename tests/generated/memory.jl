
# What the programs of memory.py use. They compute with Ints: `item` turns one into an element of
# any type, and `word` turns an element back.
module Memory

using ..Values
export Link, Holder, Row, Ring, Cons, Tree
export item, word, digest, made, hidden, boom, keep, litter, collect_now, mix, wrapped
export follow, chain, insert_after!, unlink!, reversed, grown, pruned

mutable struct Link
    value::Int
    next::Union{Nothing,Link}
    other::Any
end
Link(value) = Link(value, nothing, nothing)
struct Cons; head::Int; tail::Union{Nothing,Cons}; end
mutable struct Tree; key::Int; left::Union{Nothing,Tree}; right::Union{Nothing,Tree}; end
mutable struct Holder{A}; count::Int; small::Int8; boxed::Any; data::A; end
struct Row{T}; tag::Int; cells::T; end

# A user's array, which starts in the middle of its data.
struct Ring{T} <: AbstractVector{T}; data::Vector{T}; end
Base.size(r::Ring) = size(r.data)
Base.copy(r::Ring) = Ring(copy(r.data))
@inline function Base.getindex(r::Ring, i::Int)
    @boundscheck checkbounds(r, i)
    return @inbounds r.data[i > 3 ? i - 3 : i + length(r) - 3]
end
Base.@propagate_inbounds function Base.setindex!(r::Ring, x, i::Int)
    @boundscheck checkbounds(r, i)
    r.data[i > 3 ? i - 3 : i + length(r) - 3] = x
end

item(::AbstractArray{T}, k) where {T} = item(T, k)
item(::Type{T}, k) where {T<:Integer} = k % T
item(::Type{T}, k) where {T<:AbstractFloat} = T(k % 1024)
item(::Type{Tuple{Int,Int8}}, k) = (k, k % Int8)
item(::Type{Union{Nothing,Int}}, k) = k & 3 == 0 ? nothing : k
item(::Type{Link}, k) = Link(k)
item(::Type{String}, k) = string(k)
item(::Type{Any}, k) = isodd(k) ? k : Link(k)

word(x::Integer) = x % Int
word(x::Float64) = reinterpret(Int, x)
word(x::Float32) = reinterpret(Int32, x) % Int
word(x::Char) = Int(x)
word(x::Tuple) = x[1] + x[2]
word(::Nothing) = -1
word(x::Link) = x.value
word(x::String) = ncodeunits(x) + codeunit(x, ncodeunits(x))

mix(x, y) = 31x + y
wrapped(::Type{T}, address, dims...) where {T} =
    unsafe_wrap(Array, Ptr{T}(address), dims)::Array{T,length(dims)}

# These are calls that the optimizer cannot see through.
@noinline made(::Type{T}, n) where {T} = T[item(T, 3k + 1) for k in 1:n]
@noinline made(::Type{Char}, n) = String([UInt8(0x61 + k % 26) for k in 1:n])
@noinline made(::Type{Tuple}, ::Val{N}, k) where {N} = ntuple(i -> i * k, Val(N))
const secret = Ref(0)
@noinline hidden(k) = (secret[] = k; secret[])
@noinline boom(k) = k & 3 == 0 ? k : error("boom")

const kept = Ref{Any}(nothing)
keep(x) = (kept[] = x; nothing)
@noinline litter(n) = for k in 1:n; keep(Link(k)); end
# Only a run that overwrites what it frees has a use for it. Collections are dear, so few are granted.
const IS_STRESSED = haskey(ENV, "VITRO_COLLECT_EVERY")
@noinline collect_now() = (IS_STRESSED && fuel() && fuel() && GC.gc(); nothing)

follow(link) = something(link.next, link)
@noinline chain(n) = foldl((next, k) -> Link(k, next, nothing), 1:n; init = Link(0))
insert_after!(link, k) = (link.next = Link(k, link.next, link); link)
unlink!(link) = (link.next = follow(link).next; link)
# The links may form a cycle, so every walk is bounded.
function reversed(link)
    done = nothing
    for _ in 1:20
        next = link.next
        link.next = done
        next === nothing && break
        done, link = link, next
    end
    return link
end
grown(::Nothing, k) = Tree(k, nothing, nothing)
function grown(t::Tree, k)
    k < t.key && (t.left = grown(t.left, k))
    k > t.key && (t.right = grown(t.right, k))
    return t
end
pruned(t) = something(t.left, t.right, t)

@noinline function digest(@nospecialize items)
    sum = 0
    for i in 1:length(items)::Int; sum = mix(sum, word(items[i])::Int); end
    return sum
end
@noinline digest(@nospecialize h::Holder) = mix(h.count + h.small, word(h.boxed)) + digest(h.data)
@noinline digest(::Nothing) = 1
@noinline digest(list::Cons) = mix(digest(list.tail), list.head)
@noinline digest(t::Tree) = mix(mix(digest(t.left), t.key), digest(t.right))
@noinline function digest(link::Link)
    sum = 0
    for _ in 1:20
        sum = mix(sum, link.value + word(link.other))
        link = follow(link)
    end
    return sum
end

end
