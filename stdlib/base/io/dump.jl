# `dump`: the structure of a value, a field to a line.

export dump

"Prints every field of `x`, and theirs in turn, down to `maxdepth` levels."
function dump(io::IO, @nospecialize(x); maxdepth::Integer = 8)
    dump_value(io, x, Int(maxdepth), "")
    println(io)
end
dump(@nospecialize(x); maxdepth::Integer = 8) =
    dump(with_property(stdout, :limit, true), x; maxdepth)

# Prints `x` from the cursor on, and its parts on further lines that start with `indent`.
function dump_value(io::IO, @nospecialize(x), depth::Int, indent::String)
    x isa Function ? print(io, x, " (function of type ", typeof(x), ")") : print(io, typeof(x))
    if nfields(x) == 0
        x isa Function || print(io, " ", repr(x; context = io))
    elseif depth > 0 && !show_circular(io, x)
        inner = with_property(io, :SHOWN_SET, x)
        for i in 1:nfields(x)
            print(io, "\n", indent, "  ", x isa Tuple ? i : type_field_names(typeof(x))[i], ": ")
            isdefined(x, i) ? dump_value(inner, getfield(x, i), depth - 1, indent * "  ") :
                              print(io, "#undef")
        end
    end
    return
end

dump_value(io::IO, x::Union{Symbol,Module}, ::Int, ::String) = print(io, typeof(x), " ", x)
dump_value(io::IO, @nospecialize(x::Union{Union,TypeofBottom,Ptr}), ::Int, ::String) = print(io, x)

function dump_value(io::IO, @nospecialize(a::Array), depth::Int, indent::String)
    print(io, "Array{", eltype(a), "}(", size(a), ")")
    eltype(a) <: Number && return print(io, " ", repr(a; context = io))
    (depth > 0 && !isempty(a) && !show_circular(io, a)) || return
    inner = with_property(io, :SHOWN_SET, a)
    n = length(a)
    abridged = n > 10 && get(io, :limit, false) === true
    for i in (abridged ? [1:5; n-4:n] : 1:n)
        abridged && i == n - 4 && print(io, "\n", indent, "  ...")
        print(io, "\n", indent, "  ", i, ": ")
        isassigned(a, i) ? dump_value(inner, a[i], depth - 1, indent * "  ") : print(io, "#undef")
    end
    return
end

function dump_value(io::IO, @nospecialize(T::DataType), depth::Int, indent::String)
    T <: Tuple && return print(io, T, " <: Any")
    kind = type_is(T, :abstract) ? "abstract type" :
           type_is(T, :primitive) ? "primitive type" :
           type_is(T, :mutable) ? "mutable struct" : "struct"
    print(io, kind, " ", T)
    T === Any || print(io, " <: ", type_super(T))
    (depth > 0 && type_field_count(T) > 0) || return
    for (i, name) in enumerate(type_field_names(T))
        print(io, "\n", indent, "  ", name, "::", fieldtype(T, i))
    end
    return
end
