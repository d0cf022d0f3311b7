# What vitro.h needs of the library. runtime/embed/ calls these, with the host's text.

# The plain type that a host names, such as "Cint".
function host_element_type(name::String)
    symbol = Symbol(name)
    T = isdefined(Main, symbol) ? getfield(Main, symbol) : Core.eval(Main, Meta.parse(name))
    T isa DataType && isbitstype(T) ||
        throw(ArgumentError("an array shared with C needs a plain element type, not `$name`"))
    return T
end

function wrap_host_array(data::Ptr{Cvoid}, element_type::String, sizes::Int...)
    T = host_element_type(element_type)
    count = checked_element_count(sizes)
    data == C_NULL && count > 0 && throw(ArgumentError("the array's data is NULL"))
    return new_struct(Array{T,length(sizes)}, bitcast(Buffer{T}, data), sizes, count, FIXED_SIZE)
end

function host_array_data(@nospecialize(array), element_type::String)
    expected = Array{host_element_type(element_type)}
    array isa expected || throw(TypeError(:vitro_array_data, "", expected, array))
    return bitcast(Ptr{Cvoid}, getfield(array, :data))
end

# A host has declared the result's type, as a script does with `f(x)::R`.
converted_result(value, ::Type{R}) where {R} = convert(R, value)::R

function host_function_pointer(@nospecialize(f), signature::String)
    form = Meta.parse(signature; raise = false)
    isexpr(form, :->, 2) || throw(ArgumentError(
        "$(repr(signature)) is not a signature like \"(Float64, Cint) -> Float64\""))
    written = isexpr(form.args[1], :tuple) ? form.args[1].args : form.args[1:1]
    A = Core.eval(Main, Expr(:curly, Tuple, written...))
    R = Core.eval(Main, form.args[2])
    R isa Type || throw(TypeError(:vitro_function_pointer, "the result", Type, R))
    received = map(received_type, type_parameters(A))
    all(isconcretetype, received) && !hasmethod(f, received) &&
        throw(MethodError(f, Tuple{received...}))
    return lasting_pointer(Adapter(f, converted_result, R, A))
end

received_type(::Type{Ref{T}}) where {T} = T
received_type(@nospecialize(T)) = T

# Defines `signature` in Main, to call the C function `callee`.
function register_host_function(signature::String, callee::Ptr{Cvoid}, data::Ptr{Cvoid})
    definition = Meta.parse("function $signature\nend"; raise = false)
    head = call = isexpr(definition, :function) ? definition.args[1] : nothing
    while isexpr(call, (:where, :(::)))
        call = call.args[1]
    end
    isexpr(call, :call) && !any(part -> isexpr(part, :parameters), call.args) ||
        throw(ArgumentError("$(repr(signature)) is not a signature like \"f(x::Int, rest...)\""))
    args = Expr(:tuple)
    for i in 2:length(call.args)
        push!(args.args, name_parameter!(call.args, i))
    end
    body = Expr(:block, LineNumberNode(0, :C), Expr(:call, call_host, callee, data, args))
    Core.eval(Main, Expr(:function, head, body))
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

@inline call_host(callee::Ptr{Cvoid}, data::Ptr{Cvoid}, args::Tuple) =
    ccall(:vitrolib_call_host, Any, (Ptr{Cvoid}, Ptr{Cvoid}, Any), callee, data, args)
