# Evaluating a broadcast tree.
#
# The loops go a column at a time (see arrays/columns.jl). For each column the tree is rebuilt with
# that column of each operand in the operand's place, so the inner loop is straight-line arithmetic
# on `value_at(buffer, i)`, which vectorizes. An array with a single row is stretched by copying its
# one element down a scratch column; the inner loop then needs no test for it.

# An array whose columns are not contiguous. It is stretched by a test, if it `is_single`.
struct Operand{A}
    array::A
end

struct StretchedColumn{C}
    column::C
    is_single::Bool
end

# A snapshot with contiguous columns, in a loop whose columns have `rows` elements.
struct BufferedOperand{A,T}
    array::A
    rows::Int
    scratch::Buffer{T}  # unused unless `array` has one row and the result has more
end

@inline map_operands(f::F, ::Tuple{}, x) where {F} = ()
@inline map_operands(f::F, args::Tuple{Any}, x) where {F} = (f(getfield(args, 1), x),)
@inline map_operands(f::F, args::Tuple{Any,Any}, x) where {F} =
    (f(getfield(args, 1), x), f(getfield(args, 2), x))
@inline map_operands(f::F, args::Tuple, x) where {F} =
    (f(getfield(args, 1), x), map_operands(f, tail(args), x)...)

@inline rebuilt_tree(f::F, tree::Broadcasted, x) where {F} =
    new_tree(getfield(tree, :f), map_operands(f, getfield(tree, :args), x))

@inline for_loop(tree::Broadcasted, rows::Int) = rebuilt_tree(for_loop, tree, rows)
for_loop(x::Union{ScalarOperand,Tuple}, rows::Int) = x
@inline for_loop(a, rows::Int) =
    a isa HeldOperand ? held_scalar(a) : loop_operand(snapshot(a), rows)

held_scalar(cell) = Scalar{dispatch_type(cell[])}(cell[])

loop_operand(a, rows::Int) = Operand(a)

@inline function loop_operand(a::Union{Snapshot{T},StridedSnapshot{T,<:Any,true}},
                              rows::Int) where {T}
    own_rows = first_extent(getfield(a, :size))
    own_rows === rows || own_rows === 1 || throw(changed_size_error())
    scratch = getfield(a, :data)
    if own_rows !== rows
        nfields(getfield(a, :size)) === 1 ?
            needs_heap("an operand has length 1, and a kernel cannot stretch it", true) :
            needs_heap("a broadcast over a matrix allocates if it has one row; write a loop", false)
        scratch = new_buffer(T, rows)
    end
    return new_struct(BufferedOperand{typeof(a),T}, a, rows, scratch)
end

# The operand's own subscripts for a column of the result.
@inline own_subscripts(a, subscripts::Tuple) =
    clamped_subscripts(later_extents(size(a)), subscripts)
@inline clamped_subscripts(::Tuple{}, subscripts::Tuple) = ()
@inline clamped_subscripts(dims::Tuple, subscripts::Tuple) =
    (ifelse(dims[1] == 1, 1, first_extent(subscripts)),
     clamped_subscripts(tail(dims), later_extents(subscripts))...)

@inline column_at(tree::Broadcasted, subscripts::Tuple) = rebuilt_tree(column_at, tree, subscripts)
column_at(x::Union{ScalarOperand,Tuple}, ::Tuple) = x

@inline function column_at(operand::Operand, subscripts::Tuple)
    a = operand.array
    column = column_at(a, own_subscripts(a, subscripts))
    a isa RowVector && return Scalar(value_at(column, 1))
    return StretchedColumn(column, first_extent(size(a)) == 1)
end

@inline function column_at(operand::BufferedOperand, subscripts::Tuple)
    a, rows = getfield(operand, :array), getfield(operand, :rows)
    column = column_at(a, own_subscripts(a, subscripts))
    first_extent(size(a)) == rows && return column
    return fill_column!(getfield(operand, :scratch), buffer_get(column, 1), rows)
end

@inline value_at(x::Scalar, ::Int) = getfield(x, :value)
@inline value_at(x::Union{Number,AbstractChar}, ::Int) = x
@inline value_at(cell::HeldOperand, ::Int) = cell[]
@inline value_at(t::Tuple, i::Int) = getfield(t, nfields(t) === 1 ? 1 : i)
@inline value_at(x::StretchedColumn, i::Int) = value_at(x.column, ifelse(x.is_single, 1, i))

@inline function value_at(tree::Broadcasted, i::Int)
    f, args = getfield(tree, :f), getfield(tree, :args)
    nfields(args) === 1 && return f(value_at(getfield(args, 1), i))
    nfields(args) === 2 || return f(map_operands(value_at, args, i)...)
    a = value_at(getfield(args, 1), i)
    f === andand && return a && value_at(getfield(args, 2), i)
    f === oror && return a || value_at(getfield(args, 2), i)
    return f(a, value_at(getfield(args, 2), i))
end

"Evaluates a lazy broadcast. Any other value is left as it is."
materialize(x) = x

@inline function materialize(tree::Broadcasted{S,Axes}) where {S,Axes}
    Axes === Nothing && S <: Broadcast.PlainStyle || return copy(Broadcast.instantiate(tree))
    S === Broadcast.DefaultArrayStyle{0} && return value_at(tree, 1)
    S <: Broadcast.DefaultArrayStyle || return evaluate_tuple(tree)
    return evaluate_array(tree)
end

@inline function evaluate_tuple(tree::Broadcasted)
    tree_size(tree)  # checks the lengths
    return ntuple(i -> value_at(tree, i), Val(nfields(longest_tuple(tree))))
end

# The tuple among the operands that is not stretched, or `(nothing,)`.
longest_tuple(x) = x isa Tuple ? x : (nothing,)
@inline longest_tuple(tree::Broadcasted) =
    fold_tuple(longest_tuple, (a, b) -> nfields(a) === 1 ? b : a, (nothing,), getfield(tree, :args))

@inline function evaluate_array(tree::Broadcasted)
    has_offsets(tree) && return evaluate_with_offsets(tree)
    dims = tree_size(tree)
    is_bitwise(tree, dims) && return evaluate_chunks!(BitArray(undef, dims), tree)
    return finished(evaluate(for_loop(tree, first_extent(dims)), dims))
end

finished(result) = result
finished(result::Array{Bool}) = packed(result)

first_value(tree::Broadcasted) = value_at(column_at(tree, ()), 1)

# The first element decides the element type, as in `collect`.
function evaluate(tree::Broadcasted, dims::Dims)
    if checked_element_count(dims) == 0
        return allocate(join_union(return_type(Tuple{typeof(first_value),typeof(tree)})), dims)
    end
    x = first_value(tree)
    x isa Bool && nfields(dims) === 1 && return evaluate_bits(x, tree, getfield(dims, 1))
    return collect_columns(x, tree, dims)
end

"Evaluates a lazy broadcast into `destination`, or stretches any other value across it."
@inline materialize!(destination, x) = materialize!(destination, broadcasted(identity, x))

@inline function materialize!(destination, tree::Broadcasted{S}) where {S}
    is_plain = destination isa PlainArray || destination isa BitArray
    is_plain && S <: Broadcast.PlainStyle && return evaluate_into!(destination, tree)
    return materialize!(joint_style((destination, tree)), destination, tree)
end

@inline materialize!(::BroadcastStyle, destination, tree::Broadcasted) = copyto!(destination,
    Broadcast.instantiate(Broadcasted(tree.style, tree.f, tree.args, axes(destination))))

const Filling = Broadcasted{<:Any,<:Any,typeof(identity),<:Tuple{Union{ScalarOperand,HeldOperand}}}

@inline function evaluate_into!(destination::AbstractArray, tree::Broadcasted)
    tree isa Filling && return fill!(destination, value_at(tree, 1))
    has_offsets(destination) | has_offsets(tree) &&
        return evaluate_with_offsets!(destination, tree)
    target = snapshot(destination)
    dims = to_dims(size(target))
    check_fits(tree_size(tree), dims)
    element_count(dims) > 0 || return destination
    if destination isa BitArray && tree_size(tree) === dims && dims !== ()
        is_bitwise(tree, dims) && return evaluate_chunks!(destination, tree)
        return copyto!(destination, 1, evaluate_array(tree))
    end
    overlaps(tree, destination) && (evaluate_through_copy!(destination, tree); return destination)
    source = for_update(tree, (destination, target, first_extent(dims)))
    # This loop is inlined so that, in `x .= f.(x)`, LLVM sees that the column read is the column
    # written. Otherwise its run-time test for overlap would choose the scalar loop.
    for k in 1:column_count(dims)
        subscripts = column_subscripts(dims, k)
        out = column_at(target, own_subscripts(target, subscripts))
        column = column_at(source, subscripts)
        for i in 1:first_extent(dims)
            store_at!(out, value_at(column, i), i)
        end
    end
    return destination
end

@inline check_fits(shape::Dims, dims::Dims) = same_extents(stretched(dims, shape), dims) || throw(
    DimensionMismatch("cannot broadcast a result of size $shape into an array of size $dims"))

function materialize!(cell::Ref, tree::Broadcasted)
    cell[] = only(materialize!(allocate(eltype(cell), ()), tree))
    return cell
end

# Writing to the destination must not change an operand before it is read. (Reading the destination
# itself is harmless, since each element is read before it is written.) One of these is then copied.
# The copy of any other may have another type, so the result goes through a copy instead.
const PlainArray = Union{Array,SubArray{<:Any,<:Any,<:Array}}

@inline overlaps(x, destination) =
    x isa Broadcasted ? any_overlaps(getfield(x, :args), destination) :
    x isa AbstractArray && !(x isa PlainArray) && x !== destination && might_alias(destination, x)
@inline any_overlaps(args::Tuple, destination) = !(args isa PlainOperands) &&
    (overlaps(getfield(args, 1), destination) || any_overlaps(tail(args), destination))

@noinline function evaluate_through_copy!(@nospecialize(destination), @nospecialize(tree))
    copy = allocate(eltype(destination), to_dims(size(destination)))
    return copyto!(destination, evaluate_into!(copy, tree))
end

# Like `for_loop`, but copies the plain arrays that overlap the destination.
@inline for_update(tree::Broadcasted, update::Tuple) = rebuilt_tree(for_update, tree, update)
for_update(x::Union{ScalarOperand,Tuple}, ::Tuple) = x

@inline function for_update(a, update::Tuple)
    a isa HeldOperand && return held_scalar(a)
    destination, target, rows = update
    a isa typeof(destination) && a === destination && return own_operand(target, rows)
    a isa PlainArray || return for_loop(a, rows)
    # Two arrays may wrap the same memory, as when a host processes a buffer in place.
    items = snapshot(a)
    items isa Snapshot && items === target && return own_operand(target, rows)
    return for_loop(unaliased(destination, a), rows)
end

# The destination itself is never stretched.
own_operand(target, rows::Int) = Operand(target)
@inline own_operand(target::Union{Snapshot{T},StridedSnapshot{T,<:Any,true}}, rows::Int) where {T} =
    new_struct(BufferedOperand{typeof(target),T}, target, rows, getfield(target, :data))
