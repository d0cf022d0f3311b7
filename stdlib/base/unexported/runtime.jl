# The parts of Julia's runtime and compiler that packages name.

# Lowering calls this for `ccall(:jl_name, R, types, args...)`.
function call_in_julia(name::Symbol, ::Type{R}, args...) where {R}
    name === :jl_generating_output && return R(generating_output())
    name === :jl_arrayunset && return (_unsetindex!(args[1], Int(args[2]) + 1); nothing)
    name === :jl_getpagesize && return R(ccall(:getpagesize, Int32, ()))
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
