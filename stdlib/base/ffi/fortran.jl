# Calling OpenBLAS and LAPACK, which take their arguments as Fortran does: all by reference.

const BlasReal = Union{Float32,Float64}
const BlasComplex = Union{ComplexF32,ComplexF64}
const BlasFloat = Union{Float32,Float64,ComplexF32,ComplexF64}

blas_routine(name::Symbol) = ccall(:vitrolib_blas_routine, Ptr{Cvoid}, (Symbol,), name)

# A routine's name starts with a letter for the type of its numbers.
@inline blas_routine(::Type{T}, s::Symbol, d::Symbol, c::Symbol, z::Symbol) where {T<:BlasFloat} =
    blas_routine(T === Float64 ? d : T === Float32 ? s : T === ComplexF64 ? z : c)

# The address of an argument. A number or letter is first stored in `cell`, which can hold any.
by_reference(a::AbstractArray, cell::Ptr) = isempty(a) ? C_NULL : bitcast(Ptr{Cvoid}, pointer(a))
by_reference(x::RefValue, cell::Ptr) = object_address(x)
by_reference(p::Ptr, cell::Ptr) = bitcast(Ptr{Cvoid}, p)
by_reference(n::Int, cell::Ptr) = by_reference(Int32(n), cell)
by_reference(letter::Char, cell::Ptr) = by_reference(UInt8(letter), cell)
by_reference(x::T, cell::Ptr) where {T<:Union{UInt8,Int32,BlasFloat}} =
    (pointer_store!(bitcast(Ptr{T}, cell), 1, x); cell)

cell_address(cells::Buffer, k::Int) = bitcast(Ptr{Cvoid}, buffer_offset(cells, k - 1))

# `@fortran T name(arguments...)` calls the routine for numbers of type `T`, such as `dname_`. With
# `(name, other)(arguments...)`, complex numbers go to `other`.
macro fortran(T, call)
    callee = call.args[1]
    for_reals, for_complex = callee isa Symbol ? (callee, callee) : callee.args
    names = [Symbol('s', for_reals, '_'), Symbol('d', for_reals, '_'),
             Symbol('c', for_complex, '_'), Symbol('z', for_complex, '_')]
    values = [gensym() for _ in 2:length(call.args)]
    bindings = [:($value = $(esc(x))) for (value, x) in zip(values, call.args[2:end])]
    addresses = [:(by_reference($value, cell_address(cells, $k))) for (k, value) in pairs(values)]
    # The length of each string follows the other arguments. No routine has more than four.
    types = Expr(:tuple, fill(:(Ptr{Cvoid}), length(values))..., :Int, :Int, :Int, :Int)
    return quote
        $(bindings...)
        cells = buffer_new(ComplexF64, $(length(values)))
        routine = blas_routine($(esc(T)), $(map(QuoteNode, names)...))
        GC.@preserve cells $(values...) ccall(routine, Nothing, $types, $(addresses...), 1, 1, 1, 1)
    end
end

# Whether `a` lies in memory as a Fortran matrix of `T`s does, with a fixed step between columns.
is_fortran_array(::Type{T}, a::Array) where {T} = T <: BlasFloat && eltype(a) === T
is_fortran_array(::Type{T}, a::AbstractArray) where {T} =
    T <: BlasFloat && a isa StridedVecOrMat{T} && has_fortran_strides(a)

has_fortran_strides(a::AbstractVecOrMat) =
    stride(a, 1) == 1 && (size(a, 2) <= 1 || stride(a, 2) >= size(a, 1))

# That step, Fortran's "leading dimension".
leading(a::Array) = max(size(a, 1), 1)
leading(a::AbstractVecOrMat) = max(size(a, 2) <= 1 ? size(a, 1) : stride(a, 2), 1)
