# Kernels, for `vitro_kernel`. runtime/ffi/kernel.c says what they are.

"A function cannot be a kernel, because of what it does at that line."
struct KernelError <: Exception
    reason::String
    file::Symbol
    line::Int  # 0 if that is unknown
end

function showerror(io::IO, problem::KernelError)
    print(io, "KernelError: ", problem.reason)
    problem.line > 0 && print(io, ", at ", problem.file, ":", problem.line)
end

# Comes before an allocation of the library's, and says why a kernel cannot do it. If it `is_rare`,
# the kernel is accepted, and a call that gets this far fails.
@inline needs_heap(reason::String, is_rare::Bool) =
    ccall(:vitrolib_needs_heap, Cvoid, (Any, Bool), reason, is_rare)

# What is compiled for a kernel that returns `R` and takes the tuple type `A`.
struct KernelAdapter{R,A,F}
    f::F
end

@generated function (adapter::KernelAdapter{R,A})(args::Tuple) where {R,A}
    call = Expr(:call, :(getfield(adapter, :f)))
    for (i, T) in enumerate(type_parameters(A))
        push!(call.args, T === passed_type(T) ? :(args[$i]) : :(kernel_argument(args[$i])))
    end
    return R === Nothing ? :($call; nothing) : :(converted_result($call, R))
end

passed_type(::Type{Ref{T}}) where {T} = Ptr{T}
passed_type(@nospecialize(T)) = T

# A mutable struct stays in the host's memory.
@inline function kernel_argument(target::Ptr{T}) where {T}
    target == C_NULL && throw(UndefRefError())
    return ismutabletype(T) ? HostStruct{T}(target) : pointer_load(target, 1)
end

function kernel_argument_type(@nospecialize(declared))
    T = received_type(declared)
    T === declared || isbitstype(T) || is_struct_of_bits(T) ||
        throw(ArgumentError("C has no struct like $T; pass it as a `VitroValue *`, with no `Ref`"))
    return T !== declared && ismutabletype(T) ? HostStruct{T} : T
end

function check_kernel_result(R::Type, @nospecialize(T))
    R === Nothing || !isconcretetype(T) ||
        return_type(Tuple{typeof(converted_result),T,Type{R}}) !== Union{} ||
        throw(ArgumentError("the function returns a $T, which cannot be converted to $R"))
end

function host_kernel(@nospecialize(f), signature::String)
    R, A = host_signature(f, signature, kernel_argument_type)
    all(isconcretetype ∘ passed_type, type_parameters(A)) && isconcretetype(R) ||
        throw(ArgumentError("a kernel's types must be concrete, unlike some in $(repr(signature))"))
    received = map(kernel_argument_type, type_parameters(A))
    check_kernel_result(R, return_type(Tuple{Typeof(f),received...}))
    adapter = KernelAdapter{R,A,Typeof(f)}(f)
    call = Tuple{typeof(adapter),Tuple{map(passed_type, type_parameters(A))...}}
    try
        return ccall(:vitrolib_update_kernel, Ptr{Cvoid}, (Any, InstanceHandle),
                     adapter, instance_handle(call))
    catch problem
        problem isa KernelError && problem.line == 0 || rethrow()
        method = which(f, received)
        throw(KernelError(problem.reason, method.file, method.line))
    end
end
