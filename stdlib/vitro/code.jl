# Looking at what the compiler makes of a call.

# The instance that a call of `f` with arguments of `types` runs.
function instance_called(@nospecialize(f), @nospecialize(types))::Buffer{Nothing}
    handle = ccall(:vitrolib_instance_for, Any, (Any,), call_signature(f, types))
    handle === nothing &&
        throw(ArgumentError("no single method of $f accepts arguments of types $types"))
    return handle
end

# In the order of ListingKind in runtime/interp/jit.h.
const LISTINGS = (:inferred, :unstable, :optimized, :llvm_raw, :llvm, :assembly)

listing(handle::Buffer{Nothing}, kind::Symbol) =
    ccall(:vitrolib_listing, String, (Buffer{Nothing}, Int), handle, findfirst(==(kind), LISTINGS) - 1)

"A method's typed IR, as text."
struct TypedCode
    instance::MethodInstance
    listing::String
end

function Base.show(io::IO, code::TypedCode)
    show_signature(io, code.instance.def.name, code.instance.specTypes, Any[])
    print(io, '\n', code.listing)
end

"""
    code_typed(f, types; optimize = true)

A vector with one pair: the typed IR of the instance that such a call runs, and its return type.
"""
function code_typed(@nospecialize(f), @nospecialize(types); optimize::Bool = true)
    handle = instance_called(f, types)
    code = TypedCode(MethodInstance(handle), listing(handle, optimize ? :optimized : :inferred))
    return Pair{TypedCode,Any}[code => ccall(:vitrolib_inferred_type, Any, (Buffer{Nothing},), handle)]
end

"""
    code_llvm([io], f, types; optimize = true)

Prints the LLVM IR of the instance that such a call runs.
"""
function code_llvm(io::IO, @nospecialize(f), @nospecialize(types); optimize::Bool = true,
                   debuginfo::Symbol = :none)
    handle = instance_called(f, types)
    print(io, listing(handle, optimize ? :llvm : :llvm_raw))
end
code_llvm(@nospecialize(f), @nospecialize(types); options...) =
    code_llvm(stdout, f, types; options...)

# The function that an expression calls, followed by its arguments.
function callee_and_arguments(ex)::Vector{Any}
    Meta.isexpr(ex, :ref) && return Any[getindex, ex.args...]
    Meta.isexpr(ex, :.) && ex.args[2] isa QuoteNode && return Any[getproperty, ex.args...]
    Meta.isexpr(ex, :call) || error("expected a call, such as `f(x)`, but got `$ex`")
    arguments = Any[]
    keywords = Any[]
    for arg in ex.args
        if Meta.isexpr(arg, :parameters)
            append!(keywords, arg.args)
        else
            push!(Meta.isexpr(arg, :kw) ? keywords : arguments, arg)
        end
    end
    isempty(keywords) && return arguments
    return Any[Core.kwcall, Expr(:tuple, Expr(:parameters, keywords...)), arguments...]
end

# Turns `@tool name=value f(x)` into `tool(f, Tuple{typeof(x)}; name = value)`.
function reflect_on_call(tool::Function, args::Tuple)
    isempty(args) && error("expected a call, such as `f(x)`")
    options = Any[]
    for option in front(args)
        Meta.isexpr(option, :(=)) || error("expected an option, such as `optimize=false`")
        push!(options, Expr(:kw, option.args...))
    end
    parts = callee_and_arguments(args[end])
    types = Expr(:call, types_of, parts[2:end]...)
    return esc(Expr(:call, tool, Expr(:parameters, options...), parts[1], types))
end

"""
    @code_typed [optimize=false] f(args...)

The typed IR of the instance that the call runs, paired with its return type.
"""
macro code_typed(args...)
    return :(only($(reflect_on_call(code_typed, args))))
end

"""
    @code_llvm [optimize=false] f(args...)

Prints the LLVM IR of the instance that the call runs.
"""
macro code_llvm(args...)
    return reflect_on_call(code_llvm, args)
end

export code_typed, code_llvm, @code_typed, @code_llvm
