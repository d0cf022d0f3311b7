# Printing methods and signatures, as in `f(x::Int64, ::T) where T`.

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
    vars = where_vars(signature)
    types = type_parameters(unwrap_unionall(signature))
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
    show_signature(io, method.name, method.sig, Any[method.argument_names...])
    print(io, " @ ", getfield(method, :module), ' ', method.file, ':', method.line)
end

"`morespecific(a, b)` tells whether a call that fits both signatures prefers the first."
morespecific(@nospecialize(a::Type), @nospecialize(b::Type)) =
    ccall(:vitrolib_is_more_specific, Bool, (Any, Any), a, b)
