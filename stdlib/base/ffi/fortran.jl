# Calling OpenBLAS and LAPACK, which take their arguments as Fortran does: all by reference.

const BlasReal = Union{Float32,Float64}
const BlasComplex = Union{ComplexF32,ComplexF64}
const BlasFloat = Union{Float32,Float64,ComplexF32,ComplexF64}

blas_routine(name::Symbol) = ccall(:vitrolib_blas_routine, Ptr{Cvoid}, (Symbol,), name)

# A routine's name starts with a letter for the type of its numbers.
@inline blas_routine(::Type{T}, s::Symbol, d::Symbol, c::Symbol, z::Symbol) where {T<:BlasFloat} =
    blas_routine(T === Float64 ? d : T === Float32 ? s : T === ComplexF64 ? z : c)

by_reference(x) = x
by_reference(n::Int) = Ref(Int32(n))
by_reference(letter::Char) = Ref(UInt8(letter))
by_reference(x::BlasFloat) = Ref(x)

fortran_address(a::AbstractArray) = isempty(a) ? C_NULL : bitcast(Ptr{Cvoid}, pointer(a))
fortran_address(cell::RefValue) = object_address(cell)
fortran_address(p::Ptr) = bitcast(Ptr{Cvoid}, p)

# `@fortran T name(arguments...)` calls the routine for numbers of type `T`, such as `dname_`. With
# `(name, other)(arguments...)`, complex numbers go to `other`.
macro fortran(T, call)
    callee = call.args[1]
    for_reals, for_complex = callee isa Symbol ? (callee, callee) : callee.args
    names = [Symbol('s', for_reals, '_'), Symbol('d', for_reals, '_'),
             Symbol('c', for_complex, '_'), Symbol('z', for_complex, '_')]
    cells = [gensym() for _ in 2:length(call.args)]
    bindings = [:($cell = by_reference($(esc(x)))) for (cell, x) in zip(cells, call.args[2:end])]
    # The length of each string follows the other arguments. No routine has more than four.
    types = Expr(:tuple, fill(:(Ptr{Cvoid}), length(cells))..., :Int, :Int, :Int, :Int)
    addresses = [:(fortran_address($cell)) for cell in cells]
    return quote
        $(bindings...)
        routine = blas_routine($(esc(T)), $(map(QuoteNode, names)...))
        GC.@preserve $(cells...) ccall(routine, Nothing, $types, $(addresses...), 1, 1, 1, 1)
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
