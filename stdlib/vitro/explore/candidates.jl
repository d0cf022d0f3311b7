# Why each method of a function does or does not get a call.

"A method, and its `verdict` for one call: `:chosen`, `:less_specific` or `:unfit`, with the `reason`."
struct Candidate
    method::Method
    verdict::Symbol
    reason::String
end

# The declared type of argument `i`, where the function itself is the first.
function declared_type(method::Method, i::Int)
    parameters = unwrap_unionall(method.sig).parameters
    declared = parameters[min(i, end)]
    declared isa TypeofVararg && (declared = isdefined(declared, :T) ? declared.T : Any)
    return with_variables_of(method.sig, declared)
end

with_variables_of(@nospecialize(signature), @nospecialize(type)) =
    signature isa UnionAll ? union_all(signature.var, with_variables_of(signature.body, type)) : type

function reason_for_misfit(method::Method, @nospecialize(signature::Type))
    given = unwrap_unionall(signature).parameters
    least = method.nargs - method.isva
    if length(given) < least || length(given) > least && !method.isva
        return "it takes $(method.isva ? "at least " : "")$(counted(least - 1, "argument"))"
    end
    for i in 2:length(given)
        declared = declared_type(method, i)
        given[i] <: declared || return "argument $(i - 1) is a $(given[i]), which is no $declared"
    end
    return "each argument fits alone, but no one value of its type parameters fits them all"
end

function candidate(method::Method, chosen::Method, @nospecialize(signature::Type))
    method == chosen && return Candidate(method, :chosen, "it is the most specific that fits")
    signature <: method.sig || return Candidate(method, :unfit, reason_for_misfit(method, signature))
    for i in 2:length(unwrap_unionall(signature).parameters)
        narrow, wide = declared_type(chosen, i), declared_type(method, i)
        narrow <: wide && narrow != wide &&
            return Candidate(method, :less_specific,
                             "it fits, but for argument $(i - 1), $wide is less specific than $narrow")
    end
    return Candidate(method, :less_specific, "it fits, but is less specific")
end

# The winner first, and then those that fit.
function candidates(@nospecialize(f), @nospecialize(types))
    chosen, signature = which(f, types), call_signature(f, types)
    all = Candidate[candidate(method, chosen, signature) for method in methods(f)]
    return Candidate[each for verdict in (:chosen, :less_specific, :unfit) for each in all
                     if each.verdict === verdict]
end
