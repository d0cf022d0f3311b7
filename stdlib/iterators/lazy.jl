# Lazy forms of Base's eager functions. `map`, `filter` and `reverse` here are not Base's.

export enumerate, zip, flatten, flatmap, product

const enumerate = Base.enumerate
const zip = Base.zip
const product = Base.product
const only = Base.only

"`Iterators.map(f, itrs...)` is `map` without the array: it calls `f` as it is iterated."
map(f, itrs...) = Generator(f, itrs...)

"`Iterators.filter(f, itr)` iterates over the elements for which `f` is true."
filter(f, itr) = Filter(f, itr)

"`flatten(itr)` iterates over the elements of the elements of `itr`."
flatten(itr) = Flatten(itr)

"`flatmap(f, itrs...)` is `flatten(map(f, itrs...))`."
flatmap(f, itrs...) = Flatten(Generator(f, itrs...))

struct Accumulate{F,I,T}
    op::F
    itr::I
    init::T
end

"`Iterators.accumulate(op, itr; init)` iterates over the running results of a left fold."
accumulate(op, itr; init = NoInit()) = Accumulate(op, itr, init)

function Base.iterate(a::Accumulate, (total, state) = (a.init, Start()))
    next = iterate_from(a.itr, state)
    next === nothing && return nothing
    result = total isa NoInit ? reduce_first(a.op, next[1]) : a.op(total, next[1])
    return (result, (result, next[2]))
end

Base.IteratorSize(::Type{<:Accumulate{<:Any,I}}) where {I} = IteratorSize(I)
Base.IteratorEltype(::Type{<:Accumulate}) = EltypeUnknown()
Base.length(a::Accumulate) = length(a.itr)
Base.size(a::Accumulate) = size(a.itr)

struct Reverse{I}
    itr::I
end

"`Iterators.reverse(itr)` iterates backwards. A type supports it by iterating `Reverse{T}`."
reverse(itr) = Reverse(itr)
reverse(r::Reverse) = r.itr
reverse(itr::Union{AbstractRange,Tuple,NamedTuple,Pair}) = Base.reverse(itr)
reverse(itr::Union{Number,AbstractChar,Repeated,Take{<:Repeated}}) = itr
reverse(g::Generator) = Generator(g.f, reverse(g.iter))
reverse(f::Filter) = Filter(f.flt, reverse(f.itr))
reverse(f::Flatten) = Flatten(Generator(reverse, reverse(f.it)))
reverse(lines::EachLine) = Reverse(collect(lines))
reverse(s::SkipMissing) = SkipMissing(reverse(s.x))
reverse(c::Cycle) = Cycle(reverse(c.xs))
reverse(p::ProductIterator) = ProductIterator(Base.map(reverse, p.iterators))
reverse(e::Enumerate) = zip(length(e.itr):-1:1, reverse(e.itr))
reverse(p::Pairs) = Generator(key -> eltype(p)(key, p[key]), reverse(keys(p)))

function reverse(z::Zip)
    allequal(Base.map(length, z.is)) ||
        throw(ArgumentError("Cannot reverse zipped iterators of unequal lengths"))
    return Zip(Base.map(reverse, z.is))
end

Base.iterate(r::Reverse{<:AbstractArray}, i::Int = Int(length(r.itr))) =
    i < 1 ? nothing : (r.itr[i+index_shift(r.itr)], i - 1)
Base.iterate(r::Reverse{<:AbstractString}, i::Int = lastindex(r.itr)) =
    i < 1 ? nothing : (r.itr[i], prevind(r.itr, i))
Base.iterate(r::Reverse{<:EachStringIndex}, i::Int = lastindex(r.itr.s)) =
    i < 1 ? nothing : (i, prevind(r.itr.s, i))

Base.IteratorSize(::Type{Reverse{I}}) where {I} = IteratorSize(I)
Base.length(r::Reverse) = length(r.itr)
Base.size(r::Reverse) = size(r.itr)
Base.last(r::Reverse) = first(r.itr)

"""
`Stateful(itr)` remembers its position: each loop over it, and `popfirst!`, continues where the last
stopped. `peek` shows the next element, or `nothing`.
"""
mutable struct Stateful{I,N}
    const xs::I
    next::Union{N,Nothing}
end

# Not `typeof(next)`: later elements and states may have other types than the first.
function Stateful(itr)
    is_uniform = itr isa Union{Array,EvenRange,String,SubString{String}}
    return Stateful{typeof(itr),is_uniform ? Tuple{eltype(itr),Int} : Any}(itr, iterate(itr))
end

function Base.popfirst!(s::Stateful)
    next = s.next
    next === nothing && throw(EOFError())
    s.next = iterate(s.xs, next[2])
    return next[1]
end

function Base.peek(s::Stateful, default = nothing)
    next = s.next
    return next === nothing ? default : next[1]
end

Base.iterate(s::Stateful, _ = nothing) = s.next === nothing ? nothing : (popfirst!(s), nothing)
Base.isdone(s::Stateful, _...) = s.next === nothing
Base.IteratorSize(::Type{<:Stateful{I}}) where {I} =
    IteratorSize(I) isa IsInfinite ? IsInfinite() : SizeUnknown()
