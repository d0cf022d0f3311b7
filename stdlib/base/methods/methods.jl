# Methods as values: listing them, asking about them, and explaining why a call found none.

"One definition of a function."
struct Method
    handle::Buffer{Nothing}
    name::Symbol
    sig::Type
    var"module"::Module
    file::Symbol
    line::Int
    argument_names::Vector{Any}
end
export Method

function Method(handle::Buffer{Nothing})
    parts = ccall(:vitrolib_describe_method, Any, (Buffer{Nothing},), handle)::Vector{Any}
    return Method(handle, parts...)
end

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
    problem = isempty(methods(f, types)) ? "no method matches " : "no single method covers "
    throw(ArgumentError(problem * sprint(show_signature, Symbol(f), signature, Any[])))
end

export methods, which

# The handle of a method's instance, or nothing; see vitrolib_instance_of.
instance_handle(method::Buffer{Nothing}, @nospecialize(signature::Type), as_called::Bool) =
    ccall(:vitrolib_instance_of, Any, (Buffer{Nothing}, Any, Bool), method, signature, as_called)

# The handle of the instance that a call with this signature runs, or nothing if none is certain to.
function instance_handle(@nospecialize(signature::Type))
    method = ccall(:vitrolib_method_for, Any, (Any,), signature)
    return method === nothing ? nothing : instance_handle(method, signature, true)
end

inferred_type(instance::Buffer{Nothing}) =
    ccall(:vitrolib_inferred_type, Any, (Buffer{Nothing},), instance)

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
    signature <: Tuple{Any,Vararg{Any}} ||
        throw(ArgumentError("expected a signature, such as Tuple{typeof(f), Int}, not $signature"))
    instance = instance_handle(signature)
    return instance !== nothing && ccall(:vitrolib_precompile, Bool, (Buffer{Nothing},), instance)
end

export precompile

# What stands before the arguments of a signature whose first type is `callee`.
function callee_name(name::Symbol, @nospecialize(callee))
    callee === typeof(Core.kwcall) && return :kwcall
    callee isa TypeVar && return "(::$(callee.name))"
    callee isa DataType && callee.name.wrapper === Type &&
        return bare_name(type_parameters(callee)[1])
    return callee isa DataType && startswith(String(callee.name.name), '#') ? name : "(::$callee)"
end

# Prints `name(x::Int64, ::Any) where T`. `names` may be shorter than the signature.
function show_signature(io::IO, name::Symbol, @nospecialize(signature::Type), names::Vector{Any})
    vars = Any[]
    while signature isa UnionAll
        push!(vars, signature.var)
        signature = signature.body
    end
    types = type_parameters(signature)
    print(io, callee_name(name, types[1]), '(')
    for i in 2:length(types)
        i > 2 && print(io, ", ")
        argument = i <= length(names) ? names[i] : Symbol("")
        type = types[i]
        print(io, argument)
        if type isa TypeofVararg
            element = isdefined(type, :T) ? type.T : Any
            (element !== Any || argument === Symbol("")) && print(io, "::", bare_name(element))
            print(io, "...")
        elseif type !== Any || argument === Symbol("")
            print(io, "::", bare_name(type))
        end
    end
    print(io, ')')
    isempty(vars) || print(io, " where ", length(vars) == 1 ? vars[1] : "{$(join(vars, ", "))}")
    return nothing
end

bare_name(@nospecialize(type)) = type isa TypeVar ? type.name : type

function show(io::IO, method::Method)
    show_signature(io, method.name, method.sig, method.argument_names)
    print(io, " @ ", getfield(method, :module), ' ', method.file, ':', method.line)
end

is_ambiguous(@nospecialize(f), @nospecialize(args::Tuple)) =
    ccall(:vitrolib_is_ambiguous, Bool, (Any,), call_signature(f, types_of(args...)))

# Lower is closer: arguments that do not fit count against a method, and so does a wrong number.
function distance_from_call(method::Method, @nospecialize(args::Tuple))
    signature = method.sig
    while signature isa UnionAll
        signature = signature.body
    end
    declared = tail(type_parameters(signature))
    distance = 2 * abs(length(declared) - length(args))
    for i in 1:min(length(declared), length(args))
        fits = declared[i] isa TypeofVararg || args[i] isa fieldtype(method.sig, i + 1)
        distance += fits ? 0 : 1
    end
    return distance
end

# The end of a MethodError's message: the few methods that come nearest to accepting `args`.
function closest_candidates(@nospecialize(f), @nospecialize(args::Tuple))::String
    candidates = is_ambiguous(f, args) ? methods(f, types_of(args...)) : methods(f)
    isempty(candidates) && return ""
    distances = Int[distance_from_call(method, args) for method in candidates]
    io = IOBuffer()
    print(io, "\n\nClosest candidates are:")
    for _ in 1:min(3, length(candidates))
        nearest = argmin(distances)
        distances[nearest] = typemax(Int)
        print(io, "\n  ", candidates[nearest])
    end
    return String(take!(io))
end
