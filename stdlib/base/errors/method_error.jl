# The message of a MethodError: the call that failed, some advice, and the nearest methods.

function showerror(io::IO, e::MethodError)
    f, args, keywords = e.f, e.args, nothing
    if f === Core.kwcall && args isa Tuple{NamedTuple,Any,Vararg{Any}}
        keywords, f, args = args[1], args[2], tail(tail(args))
    end
    print(io, "MethodError: ")
    if f === convert && args isa Tuple{Type,Any}
        print(io, "Cannot `convert` an object of type ", Typeof(args[2]),
              " to an object of type ", args[1])
        return
    elseif !(f isa Callable) && isempty(methods(f))
        print(io, "objects of type ", typeof(f), " are not callable")
    elseif args isa Tuple && is_ambiguous(f, args)
        print_failed_call(io, f, args, keywords)
        print(io, " is ambiguous.")
    else
        print(io, "no method matching ")
        print_failed_call(io, f, args, keywords)
    end
    args isa Tuple || return
    print(io, method_error_advice(f, args, keywords), closest_candidates(f, args))
    Experimental.show_error_hints(io, e, Any[typeof(arg) for arg in args], Any[])
end

# `args` is a tuple of values, or after a failed `invoke` a tuple type.
function print_failed_call(io::IO, @nospecialize(f), @nospecialize(args), @nospecialize(keywords))
    f isa Union{Function,Type} ? print(io, f, "(") : print(io, "(::", typeof(f), ")(")
    separator = "::"
    for arg in (args isa Tuple ? args : type_parameters(args))
        print(io, separator, args isa Tuple ? Typeof(arg) : arg)
        separator = ", ::"
    end
    if keywords !== nothing
        separator = "; "
        for name in keys(keywords)
            print(io, separator, name, "::", typeof(getfield(keywords, name)))
            separator = ", "
        end
    end
    print(io, ")")
end

# A line of advice for the commonest mistakes, or "".
function method_error_advice(@nospecialize(f), @nospecialize(args), @nospecialize(keywords))
    if f isa Union{AbstractArray,AbstractDict,AbstractString,Tuple}
        return "\nUse square brackets to index a collection."
    elseif f isa Number
        return "\nAn operator such as `*` may be missing, or a variable may hide a function."
    elseif applicable(f, args...)
        keywords === nothing || return "\nThe method does not take all of these keywords."
        # No library method is new, so one that fits has itself refused the call.
        is_in_library(which(f, types_of(args...)).var"module") && return ""
        return "\nA method that fits exists now, but is newer than the code that made the call."
    elseif f === (+) && args isa Tuple{AbstractString,AbstractString}
        return "\nStrings are joined with `*`."
    elseif (f === (+) || f === (-)) &&
           args isa Union{Tuple{AbstractArray,Number},Tuple{Number,AbstractArray}}
        return string("\nTo apply it to each element, write `.", f, "`.")
    end
    return ""
end

is_ambiguous(@nospecialize(f), @nospecialize(args::Tuple)) =
    ccall(:vitrolib_is_ambiguous, Bool, (Any,), call_signature(f, types_of(args...)))

# Lower is closer: arguments that do not fit count against a method, and so does a wrong number.
function distance_from_call(method::Method, @nospecialize(args::Tuple))
    declared = tail(type_parameters(unwrap_unionall(method.sig)))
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
