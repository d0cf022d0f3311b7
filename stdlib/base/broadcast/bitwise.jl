# Broadcasts that give a `BitArray` a chunk of 64 elements at a time.

# A vector of `n` results, of which the first is `head`. It stays packed while they are `Bool`s.
function evaluate_bits(head::Bool, tree::Broadcasted, n::Int)
    result, source = BitVector(undef, n), column_at(tree, ())
    chunk, start = UInt64(head), 2
    for k in 1:chunk_count(n)
        for i in start:min(64k, n)
            x = value_at(source, i)
            if !(x isa Bool)
                result.chunks[k] = chunk
                wider = widen_for(Vector(result), i - 1, x)
                wider[i] = x
                return evaluate_rest!(wider, tree, 1, i + 1)
            end
            chunk |= ifelse(x, bit_of(i), zero(UInt64))
        end
        result.chunks[k] = chunk
        chunk, start = zero(UInt64), 64k + 1
    end
    return result
end

# Logical operators on `BitArray`s of one size, as in `a .& .!b`, apply to whole chunks.
const BitwiseOperator = Union{typeof(&),typeof(|),typeof(xor),typeof(!),typeof(~)}

is_bitwise(operand, ::Dims) = false
is_bitwise(b::BitArray, dims::Dims) = size(b) == dims

@inline function is_bitwise(tree::Broadcasted{<:BitwiseOperator}, dims::Dims)
    f, args = tree.f, tree.args
    nfields(args) === (f === (!) || f === (~) ? 1 : 2) || return false
    return is_bitwise(first(args), dims) && (nfields(args) === 1 || is_bitwise(args[2], dims))
end

@inline chunk_at(b::BitArray, k::Int) = b.chunks[k]
@inline chunk_at(tree::Broadcasted{<:Any,<:Tuple{Any}}, k::Int) = ~chunk_at(tree.args[1], k)
@inline chunk_at(tree::Broadcasted, k::Int) =
    tree.f(chunk_at(tree.args[1], k), chunk_at(tree.args[2], k))

function evaluate_chunks!(result::BitArray, tree::Broadcasted)
    for k in eachindex(result.chunks)
        result.chunks[k] = chunk_at(tree, k)
    end
    return clear_spare_bits!(result)
end
