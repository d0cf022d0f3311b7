# Searching plain numbers a block at a time. A loop that may stop at any element cannot be
# vectorized, so this one looks at a whole block first. That is right only for a test that has no
# effects and cannot fail.

const SEARCH_BLOCK = 64

const WordNumber = Union{Bool,Int8,Int16,Int32,Int64,UInt8,UInt16,UInt32,UInt64,Float32,Float64}
const Relation = Union{typeof(==),typeof(!=),typeof(isequal),typeof(<),typeof(<=),typeof(>),
                       typeof(>=)}
const PlainTest = Union{Fix2{<:Relation,<:WordNumber},typeof(iszero),typeof(isone),
                        typeof(isnan),typeof(isinf),typeof(isfinite),typeof(signbit)}

suits_blocks(f::F, a) where {F} =
    f isa PlainTest && a isa Array && eltype(a) <: WordNumber && isconcretetype(eltype(a))

# The first position from `i` to `stop` at which `test` holds, or 0.
@noinline function first_in_blocks(test::F, i::Int, stop::Int) where {F}
    while stop - i >= SEARCH_BLOCK
        hits = 0
        for k in 0:SEARCH_BLOCK-1
            hits += test(i + k)
        end
        hits === 0 || break
        i += SEARCH_BLOCK
    end
    for k in i:stop
        test(k) && return k
    end
    return 0
end

function find_in_blocks(f::F, wanted::Bool, a::Array, start::Int) where {F}
    data = getfield(a, :data)
    return first_in_blocks(i -> f(buffer_get(data, i)) === wanted, start, length(a))
end

function search_for(wanted::Bool, f::F, a::Array) where {F}
    suits_blocks(f, a) && length(a) > SEARCH_BLOCK || return search_by_loop(wanted, f, a)
    return (find_in_blocks(f, wanted, a, 1) > 0) === wanted
end

function same_numbers(same::F, a::Array{T}, b::Array{T}) where {F,T}
    p, q = getfield(a, :data), getfield(b, :data)
    T <: AbstractFloat &&
        return first_in_blocks(i -> !same(buffer_get(p, i), buffer_get(q, i)), 1, length(a)) === 0
    order = GC.@preserve a b compare_bytes(bitcast(Ptr{UInt8}, p), bitcast(Ptr{UInt8}, q), sizeof(a))
    return order == 0
end
