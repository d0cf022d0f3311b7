# Logical operators on `BitArray`s of one size, as in `a .& .!b`, apply to 64 elements at a time.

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
