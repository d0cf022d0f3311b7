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

# What is compiled for a kernel that returns `R` and takes the tuple type `A`.
struct KernelAdapter{R,A,F}
    f::F
end

@generated function (adapter::KernelAdapter{R,A})(args::Tuple) where {R,A}
    call = Expr(:call, :(getfield(adapter, :f)))
    for (i, T) in enumerate(type_parameters(A))
        push!(call.args, T === passed_type(T) ? :(args[$i]) : :(referenced_value(args[$i])))
    end
    return R === Nothing ? :($call; nothing) : :(converted_result($call, R))
end

passed_type(::Type{Ref{T}}) where {T} = Ptr{T}
passed_type(@nospecialize(T)) = T

function host_kernel(@nospecialize(f), signature::String)
    R, A = host_signature(f, signature)
    all(isconcretetype ∘ passed_type, type_parameters(A)) && isconcretetype(R) ||
        throw(ArgumentError("a kernel's types must be concrete, unlike some in $(repr(signature))"))
    adapter = KernelAdapter{R,A,Typeof(f)}(f)
    call = Tuple{typeof(adapter),Tuple{map(passed_type, type_parameters(A))...}}
    try
        return ccall(:vitrolib_update_kernel, Ptr{Cvoid}, (Any, InstanceHandle),
                     adapter, instance_handle(call))
    catch problem
        problem isa KernelError && problem.line == 0 || rethrow()
        method = which(f, map(received_type, type_parameters(A)))
        throw(KernelError(problem.reason, method.file, method.line))
    end
end
