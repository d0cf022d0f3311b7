# Looking at what the compiler makes of a call. Each tool shows the instance that the call really
# runs, and leaves the state of every instance as it was.

function instance_of(method::Method, @nospecialize(signature::Type))
    handle = instance_handle(method.handle, signature, true)
    handle === nothing &&
        throw(ArgumentError("$(method.name) is @generated, so it has code only for concrete types"))
    return MethodInstance(handle)
end

# The instances that calls of `f` with arguments of `types` may run: one for each method.
function instances_called(@nospecialize(f), @nospecialize(types))
    signature = call_signature(f, types)
    return MethodInstance[instance_of(method, signature) for method in methods(f, types)]
end

instance_called(@nospecialize(f), @nospecialize(types)) =
    instance_of(which(f, types), call_signature(f, types))

listing(handle::InstanceHandle, kind::Symbol) =
    ccall(:vitrolib_listing, String, (InstanceHandle, Symbol), handle, kind)

"The lowered or typed IR of an instance, as text."
struct CodeListing
    instance::MethodInstance
    text::String
end

Base.show(io::IO, code::CodeListing) =
    print(io, signature_text(code.instance), '\n', chomp(code.text))
Base.show(io::IO, pair::Pair{CodeListing,Any}) = print(io, pair.first, "\n=> ", pair.second)
Base.show(io::IO, ::PlainText, pair::Pair{CodeListing,Any}) = show(io, pair)

function Base.show(io::IO, ::PlainText,
                   list::Union{Vector{CodeListing},Vector{Pair{CodeListing,Any}}})
    print(io, length(list), "-element ", typeof(list), isempty(list) ? "" : ":\n")
    join(io, list, "\n\n")
end

lowered_code(instance::MethodInstance) =
    CodeListing(instance,
                ccall(:vitrolib_lowered_listing, String, (InstanceHandle,), instance.handle))

function typed_code(instance::MethodInstance, optimize::Bool)
    code = CodeListing(instance, listing(instance.handle, optimize ? :optimized : :inferred))
    return Pair{CodeListing,Any}(code, inferred_type(instance.handle))
end

# Julia's tools take `debuginfo`. It is accepted so that snippets run, and changes nothing.

"""
    code_lowered(f[, types])

The lowered IR, which the interpreter runs, of each method that such a call could use.
"""
code_lowered(@nospecialize(f), @nospecialize(types = Tuple); debuginfo::Symbol = :none) =
    CodeListing[lowered_code(instance) for instance in instances_called(f, types)]

"""
    code_typed(f[, types]; optimize = true)

For each method that such a call could use, a pair of its typed IR and its return type.
"""
code_typed(@nospecialize(f), @nospecialize(types = Tuple); optimize::Bool = true,
           debuginfo::Symbol = :none) =
    Pair{CodeListing,Any}[typed_code(each, optimize) for each in instances_called(f, types)]

is_stable(@nospecialize(type)) =
    type === Union{} || isconcretetype(type) || type isa DataType && type <: Type

"""
    code_warntype([io], f, types)

Prints the typed IR before optimization, and marks each value whose type is not known exactly.
"""
function code_warntype(io::IO, @nospecialize(f), @nospecialize(types); debuginfo::Symbol = :none)
    instance = instance_called(f, types)
    result = inferred_type(instance.handle)
    println(io, instance, "\n  from ", instance.def)
    println(io, "Body::", result, is_stable(result) ? "" : "   <- unstable")
    print(io, listing(instance.handle, :unstable))
end

"""
    code_llvm([io], f, types; optimize = true)

Prints the LLVM IR of the instance that such a call runs.
"""
function code_llvm(io::IO, @nospecialize(f), @nospecialize(types); optimize::Bool = true,
                   debuginfo::Symbol = :none, raw::Bool = false, dump_module::Bool = false)
    instance = instance_called(f, types)
    print(io, "; ", signature_text(instance), '\n',
          listing(instance.handle, optimize ? :llvm : :llvm_raw))
end

"""
    code_native([io], f, types)

Prints the assembly of the instance that such a call runs.
"""
function code_native(io::IO, @nospecialize(f), @nospecialize(types); debuginfo::Symbol = :none,
                     dump_module::Bool = false)
    instance = instance_called(f, types)
    print(io, "# ", signature_text(instance), '\n', listing(instance.handle, :assembly))
end

code_warntype(@nospecialize(f), @nospecialize(types); options...) =
    code_warntype(stdout, f, types; options...)
code_llvm(@nospecialize(f), @nospecialize(types); options...) =
    code_llvm(stdout, f, types; options...)
code_native(@nospecialize(f), @nospecialize(types); options...) =
    code_native(stdout, f, types; options...)

lowered_call(@nospecialize(f), @nospecialize(types); debuginfo::Symbol = :none) =
    lowered_code(instance_called(f, types))
typed_call(@nospecialize(f), @nospecialize(types); optimize::Bool = true,
           debuginfo::Symbol = :none) = typed_code(instance_called(f, types), optimize)

"""
    @which f(args...)

The method that the call uses.
"""
macro which(args...)
    return reflect_on_call(which, args)
end

"""
    @code_lowered f(args...)

The lowered IR of the method that the call uses.
"""
macro code_lowered(args...)
    return reflect_on_call(lowered_call, args)
end

"""
    @code_typed [optimize=false] f(args...)

The typed IR of the instance that the call runs, paired with its return type.
"""
macro code_typed(args...)
    return reflect_on_call(typed_call, args)
end

"""
    @code_warntype f(args...)

Prints the typed IR of the instance that the call runs, and marks the unstable values.
"""
macro code_warntype(args...)
    return reflect_on_call(code_warntype, args)
end

"""
    @code_llvm [optimize=false] f(args...)

Prints the LLVM IR of the instance that the call runs.
"""
macro code_llvm(args...)
    return reflect_on_call(code_llvm, args)
end

"""
    @code_native f(args...)

Prints the assembly of the instance that the call runs.
"""
macro code_native(args...)
    return reflect_on_call(code_native, args)
end

export code_lowered, code_typed, code_warntype, code_llvm, code_native
export @which, @code_lowered, @code_typed, @code_warntype, @code_llvm, @code_native
