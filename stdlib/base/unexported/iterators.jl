# Undocumented names that packages use to define iterators. They are found in `Iterators` too.

# What inference says that `iterate` returns for this type of iterator, at any step.
function approx_iter_type(::Type{T}) where {T}
    start = result_type(typeof(iterate), T)
    step = typesplit(start, Nothing)
    step === Union{} && return start
    step <: Tuple{Any,Any} || return Any
    later = result_type(typeof(iterate), T, fieldtype(step, 2))
    return later <: Union{Nothing,step} ? Union{Nothing,step} : Any
end

_counttuple(::Type{T}) where {T<:Tuple} = definite_field_count(T) < 0 ? nothing : fieldcount(T)

# The traits of a `zip`, from those of its iterators.
zip_iteratorsize(sizes...) = fold_tuple(identity, zip_size, sizes[1], sizes)
zip_iteratoreltype(traits...) = traits isa Tuple{Vararg{HasEltype}} ? HasEltype() : EltypeUnknown()
and_iteratorsize(a, b) = zip_size(a, b)
and_iteratoreltype(a, b) = zip_iteratoreltype(a, b)

TupleOrBottom(types...) = tuple_type(types...)

# The size of a `Flatten`, from the type of the iterators in it. The library calls these.
flatten_iteratorsize(outer_size, ::Type{T}) where {T} =
    outer_size isa Union{HasLength,HasShape} && T <: Union{Number,Tuple} && type_is(T, :concrete) ?
    HasLength() : SizeUnknown()

function flatten_length(f, T::Type)
    T <: Number && return length(f.it)
    T <: Tuple && type_is(T, :concrete) && return type_field_count(T) * length(f.it)
    throw(ArgumentError("the iterators being flattened are not known to have one length"))
end
