# Broadcasts that give a `BitArray` a chunk of 64 elements at a time.

# A vector of `n` results, of which the first is `head`. It stays packed while they are `Bool`s.
function evaluate_bits(head::Bool, tree::Broadcasted, n::Int)
    result, source = BitVector(undef, n), column_at(tree, ())
    for k in 1:chunk_count(n)
        before = 64 * (k - 1)
        # Over a constant range, the vectorized loop needs no scalar one beside it.
        chunk, misfit = k > 1 && 64k <= n ? pack_flags(source, false, before, 1:64) :
                        pack_flags(source, k == 1 && head, before, 1+(k==1):min(n - before, 64))
        result.chunks[k] = chunk
        misfit === nothing || return widen_and_fill(Vector(result), tree, 1, misfit[1], misfit[2])
    end
    return result
end

# Loading these is quicker than shifting a vector.
const SINGLE_BITS = getfield(map(bit_of, 1:64), :data)

# The chunk of the values at `before .+ places`, and the first `(index, value)` that is no `Bool`.
@inline function pack_flags(source, lowest::Bool, before::Int, places::IntRange)
    chunk = UInt64(lowest)
    for i in places
        x = value_at(source, before + i)
        x isa Bool || return (chunk, (before + i, x))
        chunk |= ifelse(x, buffer_get(SINGLE_BITS, i), zero(UInt64))
    end
    return (chunk, nothing)
end

# Logical operators on `BitArray`s of one size, as in `a .& .!b`, apply to whole chunks.
const BitwiseOperator = Union{typeof(&),typeof(|),typeof(xor),typeof(==),typeof(!=),typeof(!),
                              typeof(~)}

map(f::Union{typeof(!),typeof(~)}, b::BitArray) = evaluate_chunks!(similar(b), new_tree(f, (b,)))

is_bitwise(operand, ::Dims) = false
is_bitwise(b::BitArray, dims::Dims) = size(b) == dims

@inline function is_bitwise(tree::Broadcasted{<:Any,<:Any,<:BitwiseOperator}, dims::Dims)
    f, args = tree.f, tree.args
    nfields(args) === (f === (!) || f === (~) ? 1 : 2) || return false
    return is_bitwise(first(args), dims) && (nfields(args) === 1 || is_bitwise(args[2], dims))
end

@inline chunk_at(b::BitArray, k::Int) = b.chunks[k]

@inline function chunk_at(tree::Broadcasted, k::Int)
    nfields(tree.args) === 1 && return ~chunk_at(tree.args[1], k)
    f, x, y = tree.f, chunk_at(tree.args[1], k), chunk_at(tree.args[2], k)
    return f === (==) ? ~xor(x, y) : f === (!=) ? xor(x, y) : f(x, y)
end

function evaluate_chunks!(result::BitArray, tree::Broadcasted)
    for k in eachindex(result.chunks)
        result.chunks[k] = chunk_at(tree, k)
    end
    return clear_spare_bits!(result)
end
