# What vitro.h needs of the library. runtime/embed/ calls these, with the host's text.

# The type that a host names, such as "Cint".
function host_type(name::String)
    symbol = Symbol(name)
    return isdefined(Main, symbol) ? getfield(Main, symbol) : Core.eval(Main, Meta.parse(name))
end

function host_element_type(name::String)
    T = host_type(name)
    T isa DataType && isbitstype(T) ||
        throw(ArgumentError("an array shared with C needs a plain element type, not `$name`"))
    return T
end

is_struct_of_bits(@nospecialize(T)) =
    ccall(:vitrolib_is_mutable_c_struct, Bool, (Any,), T) && all(isbitstype, fieldtypes(T))

function wrap_host_array(data::Ptr{Cvoid}, element_type::String, sizes::Int...)
    T = host_type(element_type)
    is_in_place = T isa DataType && is_struct_of_bits(T)
    is_in_place || host_element_type(element_type)
    count = checked_element_count(sizes)
    data == C_NULL && count > 0 && throw(ArgumentError("the array's data is NULL"))
    is_in_place && return isempty(sizes) ? HostStruct{T}(data) :
                                           HostStructArray{T,length(sizes)}(data, sizes)
    return new_struct(Array{T,length(sizes)}, bitcast(Buffer{T}, data), sizes, count, FIXED_SIZE)
end

function host_array_data(@nospecialize(array), element_type::String)
    expected = Array{host_element_type(element_type)}
    array isa expected || throw(TypeError(:vitro_array_data, "", expected, array))
    return bitcast(Ptr{Cvoid}, getfield(array, :data))
end

# A host has declared the result's type, as a script does with `f(x)::R`.
converted_result(value, ::Type{R}) where {R} = convert(R, value)::R

# A name in a signature means what it does where `f` was defined, or else in Main.
function type_in_signature(@nospecialize(f), @nospecialize(form))
    home = parentmodule(f isa Type ? f : typeof(f))
    qualified(name::Symbol) = is_library_module(home) || !isdefined(home, name) ? name :
                                                                       GlobalRef(home, name)
    qualified(part::Expr) = Expr(part.head, map(qualified, part.args)...)
    qualified(other) = other
    return Core.eval(Main, qualified(form))
end

is_like_type(@nospecialize(form)) = !isexpr(form, (:->, :(::), :..., :incomplete, :error))

function host_argument_types(@nospecialize(f), @nospecialize(form), receive = received_type)
    parts = isexpr(form, :tuple) ? form.args : Any[form]
    types = map(part -> is_like_type(part) ? type_in_signature(f, part) : nothing, parts)
    all(T -> T isa Type, types) ||
        throw(ArgumentError("the arguments must be a list of types, like \"(Float64, Cint)\""))
    A = Tuple{types...}
    received = map(receive, type_parameters(A))
    all(isconcretetype, received) && !hasmethod(f, received) &&
        throw(MethodError(f, Tuple{received...}))
    return A
end

# The result's type, and the tuple type of the arguments.
function host_signature(@nospecialize(f), signature::String, receive = received_type)
    form = Meta.parse(signature; raise = false)
    isexpr(form, :->, 2) || throw(ArgumentError(
        "$(repr(signature)) is not a signature like \"(Float64, Cint) -> Float64\""))
    R = type_in_signature(f, form.args[2])
    R isa Type || throw(TypeError(:vitro_function_pointer, "the result", Type, R))
    return R, host_argument_types(f, form.args[1], receive)
end

function host_function_pointer(@nospecialize(f), signature::String)
    adapter = Adapter(f, converted_result, host_signature(f, signature)...)
    return ccall(:vitrolib_lasting_callback, Ptr{Cvoid}, (Any, Bool), adapter, true)
end

function compile_for_host(@nospecialize(f), written::String)
    types = type_parameters(host_argument_types(f, Meta.parse(written; raise = false)))
    instance = instance_handle(Tuple{Typeof(f),map(received_type, types)...})
    instance === nothing && throw(ArgumentError("no one method of $f takes all of $written"))
    ccall(:vitrolib_compile_for_host, Cvoid, (Any, InstanceHandle), f, instance)
end

call_with_host_keywords(@nospecialize(f), args::Tuple, names::Tuple, values::Tuple) =
    f(args...; NamedTuple{names}(values)...)

received_type(::Type{Ref{T}}) where {T} = T
received_type(@nospecialize(T)) = T

# Defines `signature` in `home`, to call the C function `callee`.
function register_host_function(home::Module, signature::String, callee::Ptr{Cvoid},
                                data::Ptr{Cvoid})
    definition = Meta.parse("function $signature\nend"; raise = false)
    head = call = isexpr(definition, :function) ? definition.args[1] : nothing
    while isexpr(call, (:where, :(::)))
        call = call.args[1]
    end
    isexpr(call, :call) && !any(part -> isexpr(part, :parameters), call.args) ||
        throw(ArgumentError("$(repr(signature)) is not a signature like \"f(x::Int, rest...)\""))
    args = []
    for i in 2:length(call.args)
        push!(args, name_parameter!(call.args, i))
    end
    body = Expr(:block, LineNumberNode(0, :C), Expr(:call, call_host, callee, data, args...))
    Core.eval(home, Expr(:function, head, body))
    return nothing
end

# Gives `parts[i]` a name if it has none, and returns the expression that passes it on.
function name_parameter!(parts::Vector{Any}, i::Int)
    part = parts[i]
    isexpr(part, :...) && return Expr(:..., name_parameter!(part.args, 1))
    isexpr(part, :(::), 1) && pushfirst!(part.args, :_)
    isexpr(part, (:kw, :(::))) && return name_parameter!(part.args, 1)
    return parts[i] = part === :_ ? gensym() : part
end

call_host(callee::Ptr{Cvoid}, data::Ptr{Cvoid}, @nospecialize(args...)) =
    ccall(:vitrolib_call_host, Any, (Ptr{Cvoid}, Ptr{Cvoid}, Any), callee, data, args)

# A few arguments go in registers, which saves making a tuple and taking it apart.
@inline call_host(callee::Ptr{Cvoid}, data::Ptr{Cvoid}) = call_host_with(callee, data, 0, 0, 0, 0)
@inline call_host(callee::Ptr{Cvoid}, data::Ptr{Cvoid}, a) =
    call_host_with(callee, data, 1, a, 0, 0)
@inline call_host(callee::Ptr{Cvoid}, data::Ptr{Cvoid}, a, b) =
    call_host_with(callee, data, 2, a, b, 0)
@inline call_host(callee::Ptr{Cvoid}, data::Ptr{Cvoid}, a, b, c) =
    call_host_with(callee, data, 3, a, b, c)

@inline call_host_with(callee::Ptr{Cvoid}, data::Ptr{Cvoid}, count::Int, a, b, c) =
    ccall(:vitrolib_call_host_with_few, Any, (Ptr{Cvoid}, Ptr{Cvoid}, Int, Any, Any, Any),
          callee, data, count, a, b, c)
