# Instances: what the compiler has made of each method.

"""
A method specialized for one signature. Its `state` is `:interpreted`, `:inferred` (typed, and
perhaps inlined elsewhere, but without machine code), `:native` or `:invalidated`. It also has
`def`, its method; `specTypes`, its signature; `backedges`; and `cache.invoke`, the address of its
machine code.
"""
struct MethodInstance
    handle::InstanceHandle
end

# An instance as it is at one moment.
struct InstanceDescription
    method::MethodHandle
    signature::Type
    state::Symbol
    address::Int  # of its machine code, or 0
end

function Base.getproperty(instance::MethodInstance, name::Symbol)
    name === :handle && return getfield(instance, :handle)
    name === :backedges && return backedges(instance)
    handle = getfield(instance, :handle)
    now = ccall(:vitrolib_describe_instance, Any, (InstanceHandle,), handle)::InstanceDescription
    name === :def && return Method(now.method)
    name === :specTypes && return now.signature
    name === :state && return now.state
    name === :cache && return (invoke = Ptr{Nothing}(now.address),)
    return getfield(instance, name)
end

Base.propertynames(::MethodInstance) = (:def, :specTypes, :state, :backedges, :cache)

# Such as `f(::Int64)`.
signature_text(instance::MethodInstance) =
    sprint(show_signature, instance.def.name, instance.specTypes, Any[])

Base.show(io::IO, instance::MethodInstance) =
    print(io, "MethodInstance for ", signature_text(instance))

wrap_instances(handles::Vector{Any}) = MethodInstance[MethodInstance(handle) for handle in handles]

"""
    methodinstances(f)

The instances of `f`'s methods, or of one method, oldest first.
"""
methodinstances(method::Method) =
    wrap_instances(ccall(:vitrolib_instances, Any, (MethodHandle,), method.handle))

function methodinstances(@nospecialize(f))
    instances = MethodInstance[]
    for method in methods(f)
        append!(instances, methodinstances(method))
    end
    return instances
end

"""
    methodinstance(f, types)

The instance of `f` whose signature has exactly these argument types, or `nothing`.
"""
function methodinstance(@nospecialize(f), @nospecialize(types))
    signature = call_signature(f, types)
    for instance in methodinstances(f)
        instance.specTypes == signature && return instance
    end
    return nothing
end

"""
    backedges(instance)

The instances whose code relies on `instance`, and so is invalidated when it is.
"""
backedges(instance::MethodInstance) =
    wrap_instances(ccall(:vitrolib_backedges, Any, (InstanceHandle,), instance.handle))

export methodinstances, methodinstance, backedges

"Discards all instances and keeps the definitions, so that a first call can be repeated."
reset!() = ccall(:vitrolib_reset_instances, Cvoid, ())

"The compiler's limits, as a named tuple. One that is off is `nothing`."
function limits()
    items = ccall(:vitrolib_limits, Any, ())::Vector{Any}
    return named_tuple((items[1:2:end]...,), (items[2:2:end]...,))
end

"""
    limit!(name, n)

Sets one of the compiler's limits, or turns it off if `n` is `nothing`, and calls `reset!()`.
"""
function limit!(name::Symbol, n::Union{Integer,Nothing})
    n === nothing || n >= 0 || throw(ArgumentError("a limit cannot be negative"))
    ccall(:vitrolib_set_limit, Cvoid, (Symbol, Int), name, something(n, -1))
end
