# Memory, a vector whose length is fixed. Julia builds its arrays on it; here it is the other way.

export Memory, MemoryRef, memoryref

"`Memory{T}(undef, n)` is a vector of `n` elements, which can neither grow nor shrink."
mutable struct Memory{T} <: DenseVector{T}
    const items::Vector{T}
    Memory{T}(::UndefInitializer, n::Integer) where {T} = new(Vector{T}(undef, n))
end

Memory{T}(::UndefInitializer, (n,)::Tuple{Integer}) where {T} = Memory{T}(undef, n)
Memory{T}() where {T} = Memory{T}(undef, 0)
Memory{T}(v::AbstractVector) where {T} = copyto!(Memory{T}(undef, length(v)), v)
convert(::Type{Memory{T}}, v::AbstractVector) where {T} = v isa Memory{T} ? v : Memory{T}(v)

size(m::Memory) = size(m.items)
IndexStyle(::Type{<:Memory}) = IndexLinear()
@propagate_inbounds getindex(m::Memory, i::Int) = m.items[i]
@propagate_inbounds setindex!(m::Memory, x, i::Int) = (m.items[i] = x; m)
isassigned(m::Memory, i::Int) = isassigned(m.items, i)
similar(::Memory, ::Type{T}, dims::Dims{1}) where {T} = Memory{T}(undef, dims)
sizeof(m::Memory) = sizeof(m.items)
elsize(::Type{Memory{T}}) where {T} = element_size(T)
unsafe_convert(::Type{Ptr{T}}, m::Memory) where {T} = unsafe_convert(Ptr{T}, m.items)
dataids(m::Memory) = dataids(m.items)

"One place in a `Memory`, to read and write as `ref[]`."
struct MemoryRef{T} <: Ref{T}
    mem::Memory{T}
    index::Int
end

"`memoryref(memory, i = 1)` is a `MemoryRef` to an element; `memoryref(ref, i)` counts from `ref`."
memoryref(m::Memory) = MemoryRef(m, 1)
memoryref(m::Memory, i::Integer) = (checkbounds(m, i); MemoryRef(m, Int(i)))
memoryref(ref::MemoryRef, i::Integer) = memoryref(ref.mem, ref.index + i - 1)

getindex(ref::MemoryRef) = ref.mem[ref.index]
setindex!(ref::MemoryRef, x) = (ref.mem[ref.index] = x; ref)
isassigned(ref::MemoryRef) = isassigned(ref.mem, ref.index)

# An array over the memory, from the place `ref` on.
function wrap(::Type{Array}, ref::MemoryRef{T}, dims::NTuple{N,Integer}) where {T,N}
    shape, room = to_dims(dims), length(ref.mem) - ref.index + 1
    count = checked_element_count(shape)
    count <= room || throw(DimensionMismatch("$room elements are too few for the size $shape"))
    data = buffer_offset(getfield(ref.mem.items, :data), ref.index - 1)
    return new_struct(Array{T,N}, data, shape, count, 0)
end
wrap(::Type{Array}, m::Memory, dims = size(m)) = wrap(Array, memoryref(m), dims)
wrap(::Type{Array}, ref::MemoryRef, n::Integer) = wrap(Array, ref, (n,))
