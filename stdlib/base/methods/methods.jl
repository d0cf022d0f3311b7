# Methods as values: listing them, and explaining why a call found none.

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
call_signature(@nospecialize(f), types::DataType) = Tuple{Typeof(f),type_parameters(types)...}
call_signature(@nospecialize(f), types::UnionAll) =
    union_all(types.var, call_signature(f, types.body))

types_of(@nospecialize(args...)) = Tuple{Any[Typeof(arg) for arg in args]...}

"""
    methods(f[, types])

The methods of `f`, or only those that a call with arguments of `types` could use.
"""
function methods(@nospecialize(f), @nospecialize(types = Tuple))
    handles = ccall(:vitrolib_methods, Any, (Any,), call_signature(f, types))::Vector{Any}
    return Method[Method(handle) for handle in handles]
end
export methods

# Prints `name(x::Int64, ::Any) where T`. `names` may be shorter than the signature.
function show_signature(io::IO, name::Symbol, @nospecialize(signature::Type), names::Vector{Any})
    vars = Any[]
    while signature isa UnionAll
        push!(vars, signature.var)
        signature = signature.body
    end
    print(io, name, '(')
    types = type_parameters(signature)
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
    isempty(vars) || print(io, " where ", length(vars) == 1 ? vars[1] : "{" * join(vars, ", ") * "}")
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
