# Looking at what the compiler makes of a call. Each tool shows the instance that the call really
# runs, and leaves the state of every instance as it was. `debuginfo = :none` leaves out the source.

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

# Points to rows of code, each with its place in the source.
const Listing = Buffer{:listing}

listing(instance::InstanceHandle, kind::Symbol) =
    ccall(:vitrolib_listing, Listing, (InstanceHandle, Symbol), instance, kind)

function listing_text(rows::Listing, debuginfo::Symbol)
    debuginfo in (:source, :default, :none) ||
        throw(ArgumentError("`debuginfo` is :source or :none, not $(repr(debuginfo))"))
    return ccall(:vitrolib_listing_text, String, (Listing, Bool), rows, debuginfo !== :none)
end

listing_text(instance::MethodInstance, kind::Symbol, debuginfo::Symbol) =
    listing_text(listing(instance.handle, kind), debuginfo)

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

lowered_code(instance::MethodInstance, debuginfo::Symbol) =
    CodeListing(instance, listing_text(instance, :lowered, debuginfo))

function typed_code(instance::MethodInstance, optimize::Bool, debuginfo::Symbol)
    text = listing_text(instance, optimize ? :optimized : :inferred, debuginfo)
    return Pair{CodeListing,Any}(CodeListing(instance, text), inferred_type(instance.handle))
end

"""
    code_lowered(f[, types])

The lowered IR, which the interpreter runs, of each method that such a call could use.
"""
code_lowered(@nospecialize(f), @nospecialize(types = Tuple); debuginfo::Symbol = :source) =
    CodeListing[lowered_code(each, debuginfo) for each in instances_called(f, types)]

"""
    code_typed(f[, types]; optimize = true)

For each method that such a call could use, a pair of its typed IR and its return type.
"""
code_typed(@nospecialize(f), @nospecialize(types = Tuple); optimize::Bool = true,
           debuginfo::Symbol = :source) =
    Pair{CodeListing,Any}[typed_code(each, optimize, debuginfo)
                          for each in instances_called(f, types)]

is_stable(@nospecialize(type)) =
    type === Union{} || isconcretetype(type) || type isa DataType && type <: Type

"""
    code_warntype([io], f, types)

Prints the variables' types and the typed IR before optimization, and marks each type that is not
known exactly.
"""
function code_warntype(io::IO, @nospecialize(f), @nospecialize(types);
                       debuginfo::Symbol = :source)
    instance = instance_called(f, types)
    result = inferred_type(instance.handle)
    println(io, instance, "\n  from ", instance.def)
    variables = listing_text(instance, :variables, :none)
    isempty(variables) || print(io, "Variables\n", variables)
    println(io, "Body::", result, is_stable(result) ? "" : "   <- unstable")
    print(io, listing_text(instance, :unstable, debuginfo))
end

"""
    code_llvm([io], f, types; optimize = true)

Prints the LLVM IR of the instance that such a call runs.
"""
function code_llvm(io::IO, @nospecialize(f), @nospecialize(types); optimize::Bool = true,
                   debuginfo::Symbol = :source, raw::Bool = false, dump_module::Bool = false)
    instance = instance_called(f, types)
    print(io, "; ", signature_text(instance), '\n',
          listing_text(instance, optimize ? :llvm : :llvm_raw, debuginfo))
end

"""
    code_native([io], f, types)

Prints the assembly of the instance that such a call runs.
"""
function code_native(io::IO, @nospecialize(f), @nospecialize(types); debuginfo::Symbol = :source,
                     dump_module::Bool = false)
    instance = instance_called(f, types)
    print(io, "# ", signature_text(instance), '\n', listing_text(instance, :assembly, debuginfo))
end

code_warntype(@nospecialize(f), @nospecialize(types); options...) =
    code_warntype(stdout, f, types; options...)
code_llvm(@nospecialize(f), @nospecialize(types); options...) =
    code_llvm(stdout, f, types; options...)
code_native(@nospecialize(f), @nospecialize(types); options...) =
    code_native(stdout, f, types; options...)

lowered_call(@nospecialize(f), @nospecialize(types); debuginfo::Symbol = :source) =
    lowered_code(instance_called(f, types), debuginfo)
typed_call(@nospecialize(f), @nospecialize(types); optimize::Bool = true,
           debuginfo::Symbol = :source) =
    typed_code(instance_called(f, types), optimize, debuginfo)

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
