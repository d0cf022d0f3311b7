# A number that tasks share. Each operation returns the value that it had before.

export Atomic, atomic_add!, atomic_sub!, atomic_and!, atomic_nand!, atomic_or!, atomic_xor!
export atomic_max!, atomic_min!, atomic_xchg!, atomic_cas!, atomic_fence

"`Atomic{T}([value])` holds a number, which `x[]` reads and sets."
mutable struct Atomic{T<:Real}
    value::T
    Atomic{T}(value = zero(T)) where {T} = new{T}(value)
end
Atomic() = Atomic{Int}()

Base.getindex(x::Atomic) = x.value
Base.setindex!(x::Atomic, value) = (x.value = value; nothing)
Base.setproperty!(x::Atomic, name::Symbol, value) = set_own_property!(x, name, value)
Base.eltype(::Type{Atomic{T}}) where {T} = T

function fetch_and_apply(op, x::Atomic{T}, value::T) where {T}
    old = x.value
    x.value = op(old, value)
    return old
end

"Adds to an `Atomic`, and returns its old value."
atomic_add!(x::Atomic{T}, value::T) where {T} = fetch_and_apply(+, x, value)

"Subtracts from an `Atomic`, and returns its old value."
atomic_sub!(x::Atomic{T}, value::T) where {T} = fetch_and_apply(-, x, value)

"Applies `&` to an `Atomic`, and returns its old value."
atomic_and!(x::Atomic{T}, value::T) where {T} = fetch_and_apply(&, x, value)

"Applies `nand` to an `Atomic`, and returns its old value."
atomic_nand!(x::Atomic{T}, value::T) where {T} = fetch_and_apply(nand, x, value)

"Applies `|` to an `Atomic`, and returns its old value."
atomic_or!(x::Atomic{T}, value::T) where {T} = fetch_and_apply(|, x, value)

"Applies `xor` to an `Atomic`, and returns its old value."
atomic_xor!(x::Atomic{T}, value::T) where {T} = fetch_and_apply(xor, x, value)

"Raises an `Atomic` to at least `value`, and returns its old value."
atomic_max!(x::Atomic{T}, value::T) where {T} = fetch_and_apply(max, x, value)

"Lowers an `Atomic` to at most `value`, and returns its old value."
atomic_min!(x::Atomic{T}, value::T) where {T} = fetch_and_apply(min, x, value)

"Sets an `Atomic`, and returns its old value."
atomic_xchg!(x::Atomic{T}, value::T) where {T} = fetch_and_apply((_, new) -> new, x, value)

"Sets an `Atomic` if it holds `expected`, and returns its old value."
atomic_cas!(x::Atomic{T}, expected::T, value::T) where {T} =
    fetch_and_apply((old, new) -> old === expected ? new : old, x, value)

"Orders memory between threads, of which there is only one."
atomic_fence() = nothing
