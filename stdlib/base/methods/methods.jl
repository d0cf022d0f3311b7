# Methods as values: listing them, and asking what the compiler makes of them.

# Pointers to the runtime's records. Each kind has a type, so that none can pass for another.
const MethodHandle = Buffer{:method}
const InstanceHandle = Buffer{:instance}

"One definition of a function."
struct Method
    handle::MethodHandle
    name::Symbol
    sig::Type
    var"module"::Module
    file::Symbol
    line::Int
    argument_names::Tuple  # not a vector, so that two values for one method are `===`
end
export Method

Method(handle::MethodHandle) =
    ccall(:vitrolib_describe_method, Any, (MethodHandle,), handle)::Method

function getproperty(method::Method, name::Symbol)
    name === :nargs && return Int32(length(unwrap_unionall(method.sig).parameters))
    name === :isva && return unwrap_unionall(method.sig).parameters[end] isa TypeofVararg
    return getfield(method, name)
end

parentmodule(method::Method) = method.module
parentmodule(@nospecialize(f), @nospecialize(types)) = first(methods(f, types)).module

==(a::Method, b::Method) = a.handle === b.handle
hash(method::Method, h::UInt) = hash_mix(object_hash(method.handle), h)

# The signature of a call of `f` whose arguments have `types`, a tuple of types or a tuple type.
call_signature(@nospecialize(f), @nospecialize(types::Tuple)) = Tuple{Typeof(f),types...}
call_signature(@nospecialize(f), types::AbstractVector) = Tuple{Typeof(f),types...}
function call_signature(@nospecialize(f), types::DataType)
    types <: Tuple || throw(ArgumentError("expected a tuple of argument types, such as ($types,)"))
    return Tuple{Typeof(f),type_parameters(types)...}
end
call_signature(@nospecialize(f), types::UnionAll) =
    union_all(types.var, call_signature(f, types.body))

types_of(@nospecialize(args...)) = Tuple{Any[Typeof(arg) for arg in args]...}

"The methods of one function, each before those that it is more specific than."
struct MethodList <: AbstractVector{Method}
    ms::Vector{Method}
    f::Any
end

size(list::MethodList) = size(list.ms)
getindex(list::MethodList, i::Int) = list.ms[i]

function show(io::IO, list::MethodList)
    count = length(list)
    kind = list.f isa Builtin ? "builtin function" : list.f isa Function ? "generic function" :
           list.f isa Type ? "type constructor" : "callable object"
    print(io, "# ", count, count == 1 ? " method" : " methods", " for ", kind)
    list.f isa Function && print(io, " \"", nameof(list.f), '"')
    count > 0 && print(io, ':')
    for i in 1:count
        print(io, "\n ", lpad("[$i]", ndigits(count) + 2), ' ', list[i])
    end
end
show(io::IO, ::PlainText, list::MethodList) = show(io, list)

"""
    methods(f[, types])

The methods of `f`, or only those that a call with arguments of `types` could use.
"""
function methods(@nospecialize(f), @nospecialize(types = Tuple))
    handles = ccall(:vitrolib_methods, Any, (Any,), call_signature(f, types))::Vector{Any}
    return MethodList(Method[Method(handle) for handle in handles], f)
end

"""
    which(f, types)

The method that a call of `f` with arguments of `types` uses.
"""
function which(@nospecialize(f), @nospecialize(types))
    signature = call_signature(f, types)
    handle = ccall(:vitrolib_method_for, Any, (Any,), signature)
    handle === nothing || return Method(handle)
    f isa Builtin && throw(ArgumentError("$f is a builtin, so it has no methods"))
    call = sprint(show_signature, Symbol(f), signature, Any[])
    rivals = methods(f, types)
    isempty(rivals) && throw(ArgumentError("no method matches $call"))
    ccall(:vitrolib_is_ambiguous, Bool, (Any,), signature) ||
        throw(ArgumentError("no single method covers $call"))
    shared = mapreduce(method -> method.sig, typeintersect, rivals)
    throw(ArgumentError("$call is ambiguous between\n  $(join(rivals, "\n  "))\nPossible fix: " *
                        "define $(sprint(show_signature, Symbol(f), shared, Any[]))"))
end

export methods, which

# The handle of a method's instance, or nothing; see vitrolib_instance_of.
instance_handle(method::MethodHandle, @nospecialize(signature::Type), as_called::Bool) =
    ccall(:vitrolib_instance_of, Any, (MethodHandle, Any, Bool), method, signature, as_called)

# The handle of the instance that a call with this signature runs, or nothing if none is certain to.
function instance_handle(@nospecialize(signature::Type))
    method = ccall(:vitrolib_method_for, Any, (Any,), signature)
    return method === nothing ? nothing : instance_handle(method, signature, true)
end

inferred_type(instance::InstanceHandle) =
    ccall(:vitrolib_inferred_type, Any, (InstanceHandle,), instance)

"""
    Base.return_types(f[, types])

For each method that a call with arguments of `types` could use, the type that a caller's inference
finds for its result.
"""
function return_types(@nospecialize(f), @nospecialize(types = Tuple))
    signature = call_signature(f, types)
    f isa Builtin && return Any[return_type(signature)]
    instances = Any[instance_handle(m.handle, signature, false) for m in methods(f, types)]
    return Any[instance === nothing ? Any : inferred_type(instance) for instance in instances]
end

"""
    precompile(f, types)
    precompile(Tuple{typeof(f), types...})

Compiles the instance that such a call runs, and all that it calls directly, without running it.
Returns `false` if no single method fits or if compiling is off.
"""
precompile(@nospecialize(f), @nospecialize(types)) = precompile(call_signature(f, types))

function precompile(@nospecialize(signature::Type))
    signature <: Tuple{Any,Vararg{Any}} && signature !== Union{} ||
        throw(ArgumentError("expected a signature, such as Tuple{typeof(f), Int}, not $signature"))
    instance = instance_handle(signature)
    # A package asks for this on behalf of Julia's cache, and here it would only slow the loading.
    is_loading_package() && return instance !== nothing
    return instance !== nothing && ccall(:vitrolib_precompile, Bool, (InstanceHandle,), instance)
end

export precompile

export functionloc

"`functionloc(f[, types])` is the file and line of a method, or of the only one of a function."
functionloc(method::Method) =
    (file_path(LineNumberNode(method.line, method.file)), Int32(method.line))
functionloc(@nospecialize(f), @nospecialize(types)) = functionloc(which(f, types))

function functionloc(@nospecialize(f))
    length(methods(f)) == 1 || error("the function has no single method; give its argument types")
    return functionloc(first(methods(f)))
end
