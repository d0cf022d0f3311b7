# The parts of Julia's runtime and compiler that packages name.

# Lowering calls this for `ccall(:jl_name, R, types, args...)`.
@inline function call_in_julia(name::Symbol, ::Type{R}, args...) where {R}
    name === :jl_generating_output && return R(generating_output())
    name === :jl_arrayunset && return (_unsetindex!(args[1], Int(args[2]) + 1); nothing)
    name === :jl_debug_method_invalidation && return debug_method_invalidation(args[1] != 0)
    name === :jl_getpagesize && return R(ccall(:getpagesize, Int32, ()))
    name === :jl_genericmemory_to_string && return String(args[1].items[1:args[2]])
    name === :jl_array_to_string && return String(args[1])
    name === :jl_alloc_string && return _string_n(args[1])
    name === :jl_pchar_to_string && return unsafe_string(Ptr{UInt8}(args[1]), args[2])
    name === :jl_symbol_n && return Symbol(unsafe_string(Ptr{UInt8}(args[1]), args[2]))
    unsupported("calling `$name`, a function of Julia's own runtime,")
end

# Whether a package is being precompiled, which Vitro never does.
generating_output(::Union{Bool,Nothing} = nothing) = false

# Older spellings of hints, for the first line of a function's body.
macro _inline_meta()
    return Expr(:meta, :inline)
end
macro _noinline_meta()
    return Expr(:meta, :noinline)
end
macro _propagate_inbounds_meta()
    return Expr(:meta, :propagate_inbounds)
end
macro _pure_meta()
    return Expr(:meta, :pure)
end

# `x`, of which inference knows nothing.
inferencebarrier(@nospecialize(x)) = RefValue{Any}(x)[]

# Makes the compiler compute the values, though nothing uses them.
donotdelete(values...) = foreach(opaque, values)

refuse_llvmcall(@nospecialize(args...)) = unsupported("`llvmcall`")

svec(@nospecialize(items...)) = SimpleVector(items)

export VecElement

"One element of a tuple that Julia keeps in a vector register. To Vitro it is an ordinary struct."
struct VecElement{T}
    value::T
end

# Julia notes these to know when a precompiled package is out of date.
record_compiletime_preference(::UUID, ::String) = nothing

# The invalidations that Julia would have to precompile again.
debug_method_invalidation(::Bool) = Any[]

# Those of Julia's options that packages ask about, with the values that Vitro behaves as.
struct JLOptions
    check_bounds::Int8
    can_inline::Int8
    code_coverage::Int8
    depwarn::Int8
    opt_level::Int8
    use_compiled_modules::Int8
    incremental::Int8
end
JLOptions() = JLOptions(0, 1, 0, 0, 2, 0, 0)

macro nospecializeinfer(definition)
    return esc(definition)
end

compilerbarrier(kind::Symbol, @nospecialize(x)) = kind === :type ? inferencebarrier(x) : opaque(x)

# `Core._apply_iterate(iterate, f, a, b)` is `f(a..., b...)`.
apply_iterating(::typeof(iterate), f, iterables...) = apply(f, iterables...)

# The symbol of a routine of the BLAS. Julia's own build of it adds a suffix.
macro blasfunc(name)
    return QuoteNode(name)
end

# The templates of Base.Cartesian that packages look for in Base itself.
const var"@nexprs" = Cartesian.var"@nexprs"
const var"@nloops" = Cartesian.var"@nloops"
const var"@nref" = Cartesian.var"@nref"
const var"@ncall" = Cartesian.var"@ncall"
const var"@ntuple" = Cartesian.var"@ntuple"
const var"@nall" = Cartesian.var"@nall"
const var"@nany" = Cartesian.var"@nany"
const var"@nif" = Cartesian.var"@nif"

@noinline _throw_argerror(message) = throw(ArgumentError(message))
