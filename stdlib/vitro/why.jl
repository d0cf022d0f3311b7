# @why: the compiler's decisions about one call, each with its reason. The reasons are written where
# the decisions are made, in jit/; this file only lays them out.

"""
What became of one call: its `verdict` is `:folded`, `:split`, `:inlined`, `:direct` or `:dynamic`.
With the verdict `:loop` there is no `signature`, and the `reason` is what LLVM says of a loop.
"""
struct Decision
    verdict::Symbol
    file::Symbol
    line::Int
    signature::Union{Type,Nothing}
    reason::String
end

"""
    Vitro.decisions(f, types)

What `@why` prints, as a vector of `Vitro.Decision`.
"""
decisions(@nospecialize(f), @nospecialize(types)) = decisions(instance_called(f, types))

function decisions(instance::MethodInstance)
    rows = ccall(:vitrolib_decisions, Any, (InstanceHandle,), instance.handle)::Vector{Any}
    return unique(Decision[row for row in rows])
end

function call_text(@nospecialize(signature::Type))
    callee = fieldtype(signature, 1)
    name = callee isa DataType ? chopprefix(String(nameof(callee)), "#") : ""
    return sprint(show_signature, Symbol(name), signature, Any[])
end

function explain_instance(io::IO, instance::MethodInstance, @nospecialize(f), @nospecialize(types))
    method = instance.def
    signature = call_signature(f, types)
    count = length(methods(f))
    println(io, call_text(signature))
    println(io, "  method    ", method)
    count > 1 && println(io, "            the most specific that fits, of ", count)
    println(io, "  instance  ", signature_text(instance))
    instance.specTypes == signature || println(io, "            ", reason_for_widening(instance))
    result = inferred_type(instance.handle)
    println(io, "  returns   ", result, is_stable(result) ? "" : "   <- unstable")
end

function reason_for_widening(instance::MethodInstance)
    reason = ccall(:vitrolib_reason_for_widening, String, (InstanceHandle,), instance.handle)
    return "wider than the call, because " * reason
end

function explain_losses(io::IO, instance::MethodInstance)
    causes = instabilities(instance)
    isempty(causes) || println(io, "\ntypes are lost, here or in a callee")
    for cause in causes
        println(io, "  ", place(cause), "  ", cause_text(cause))
    end
    guesses = unique(ccall(:vitrolib_guesses, Any, (InstanceHandle,), instance.handle))
    isempty(guesses) && return
    println(io, "\nbut a hot loop of it has been compiled apart, and its calls are not those below")
    for (; name, type) in guesses
        println(io, "  it guesses that the global `", name, "` stays a ", type)
    end
end

# Calls that met the same fate for the same reason are listed together, under that reason.
function explain_calls(io::IO, calls::Vector{Decision})
    for verdict in (:dynamic, :split, :direct, :inlined, :folded)
        for reason in unique(String[call.reason for call in calls if call.verdict === verdict])
            println(io, '\n', verdict, ", because ", reason)
            for call in calls
                call.verdict === verdict && call.reason == reason &&
                    println(io, "  ", place(call), "  ", call_text(call.signature))
            end
        end
    end
end

"""
    Vitro.why([io], f, types)

Prints what `@why` does.
"""
function why(io::IO, @nospecialize(f), @nospecialize(types))
    instance = instance_called(f, types)
    explain_instance(io, instance, f, types)
    explain_losses(io, instance)
    rows = sort(decisions(instance); by = decision -> decision.line)
    explain_calls(io, rows)
    loops = filter(decision -> decision.verdict === :loop, rows)
    # LLVM follows its reasons with a bare verdict.
    explained = any(loop -> startswith(loop.reason, "loop not vectorized:"), loops)
    explained && filter!(loop -> loop.reason != "loop not vectorized", loops)
    isempty(loops) || println(io, "\nloops, in LLVM's words")
    for loop in loops
        println(io, "  ", place(loop), "  ", loop.reason)
        hint = hint_for_remark(loop.reason)
        hint === nothing || println(io, ' '^(length(place(loop)) + 4), "(", hint, ")")
    end
end
why(@nospecialize(f), @nospecialize(types)) = why(stdout, f, types)

# LLVM's remarks are written for C programmers.
const REMARK_HINTS = (
    "floating-point" => "adding in another order changes the rounding; `@simd` allows it",
    "could not determine number of loop iterations" =>
        "the loop can stop early: at a `break`, a `return`, or a bounds check without `@inbounds`",
    "call instruction cannot be vectorized" => "the loop calls a function that was not inlined",
    "unsafe dependent memory operations" => "an iteration reads what an earlier one wrote",
    "could not be identified as reduction" =>
        "each iteration needs the last one's result, in some other way than as a sum or a product")

function hint_for_remark(remark::String)
    for (words, hint) in REMARK_HINTS
        occursin(words, remark) && return hint
    end
    return nothing
end

"""
    @why f(args...)

Prints the method and instance that the call runs; whether each call inside it is folded, inlined,
direct or dynamic, and why; and whether its loops are vectorized, or why not.
"""
macro why(args...)
    return reflect_on_call(why, args)
end

export @why
