# Letting C call back: `@cfunction`. runtime/ffi/callback.c makes the pointers.

export @cfunction

# Stands between C and `f`, for a C function that returns `R` and takes the tuple type `A`.
# `finish(value, R)` gives what C gets.
struct Adapter{R,A,F,G}
    f::F
    finish::G
end

Adapter(f, finish, R::Type, A::Type) = Adapter{R,A,Typeof(f),typeof(finish)}(f, finish)

# `addresses` leads to the address of each argument.
@generated function (adapter::Adapter{R,A})(result::Ptr{Cvoid}, addresses::Ptr{Cvoid}) where {R,A}
    call = Expr(:call, :(getfield(adapter, :f)))
    position = 0
    for T in type_parameters(A)
        position += 1
        address = :(pointer_load(bitcast(Ptr{Ptr{Cvoid}}, addresses), $position))
        push!(call.args, :(load_argument($T, $address)))
    end
    R === Nothing && return :($call; nothing)
    if R <: Ref && !(R <: Ptr)
        T = type_parameters(R)[1]
        return :(pointer_store!(bitcast(Ptr{Ptr{$T}}, result), 1,
                                address_of(RefValue{$T}(getfield(adapter, :finish)($call, $T))));
                 nothing)
    end
    return :(store_in_c!(bitcast(Ptr{R}, result), 1, getfield(adapter, :finish)($call, R));
             nothing)
end

@inline load_argument(::Type{T}, address::Ptr{Cvoid}) where {T} =
    load_from_c(bitcast(Ptr{T}, address), 1)

@inline load_argument(::Type{Ref{T}}, address::Ptr{Cvoid}) where {T} =
    referenced_value(load_argument(Ptr{T}, address))

# For a `Ref{T}` from C, a script gets the value. C has the address of a mutable one's fields.
@inline function referenced_value(target::Ptr{T}) where {T}
    target == C_NULL && throw(UndefRefError())
    return ismutabletype(T) ? unsafe_pointer_to_objref(target)::T : pointer_load(target, 1)
end

export unsafe_pointer_to_objref

"The mutable object whose address `pointer_from_objref` gave. Nothing checks that it is alive."
unsafe_pointer_to_objref(address::Ptr) = ccall(:vitrolib_object_at, Any, (Ptr{Cvoid},), address)

lasting_pointer(adapter::Adapter) =
    ccall(:vitrolib_lasting_callback, Ptr{Cvoid}, (Any, Bool), adapter, false)

"What `@cfunction(\$f, ...)` returns. It passes as a `Ptr{Cvoid}`, which is good while it lives."
mutable struct CFunction
    const ptr::Ptr{Cvoid}
    const record::Ptr{Cvoid}  # the runtime's, and collected with this
    const f::Any              # also makes the collector look at `record`
end

function CFunction(adapter::Adapter)
    address = Ref(C_NULL)
    record = ccall(:vitrolib_collected_callback, Ptr{Cvoid}, (Any, Ref{Ptr{Cvoid}}),
                   adapter, address)
    return CFunction(address[], record, adapter.f)
end

unsafe_convert(::Type{Ptr{Cvoid}}, callback::CFunction) = callback.ptr

"""
    @cfunction(f, Result, (Argument, ...))
    @cfunction(\$closure, Result, (Argument, ...))

A C function pointer that calls the newest definition of the global `f`, which must return a
`Result`. An argument declared `Ref{T}` reaches `f` as the `T`. With `\$`, any callable will do, and
the result is a `Base.CFunction` that must be kept for as long as C may call it.

If `f` throws, C gets zero from then on, and the `ccall` that is under way throws when it returns.
"""
macro cfunction(f, result, arguments)
    isexpr(arguments, :tuple) ||
        throw(ArgumentError("@cfunction argument types must be a literal tuple"))
    is_closure = isexpr(f, :$, 1)
    callee = is_closure ? esc(f.args[1]) : f isa Symbol ? GlobalRef(__module__, f) : esc(f)
    types = Expr(:curly, Tuple, map(esc, arguments.args)...)
    adapter = :(Adapter($callee, typeassert, $(esc(result)), $types))
    return is_closure ? :(CFunction($adapter)) : :(lasting_pointer($adapter))
end
