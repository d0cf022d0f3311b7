# Symbols: names, to and from text.

function Symbol(s::String)
    occursin('\0', s) && throw(ArgumentError("Symbol name may not contain \\0"))
    return symbol_from_string(s)
end
Symbol(name::Symbol) = name
Symbol(bytes::Vector{UInt8}) = Symbol(String(copy(bytes)))
Symbol(@nospecialize(parts...)) = Symbol(string(parts...)::String)

String(name::Symbol) = symbol_to_string(name)
sizeof(name::Symbol) = ncodeunits(String(name))
isless(a::Symbol, b::Symbol) = ccall(:vitrolib_symbol_is_less, Bool, (Any, Any), a, b)
