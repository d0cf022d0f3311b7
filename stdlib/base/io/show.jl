# `show` gives a value as a program would write it, or in the format that a MIME type names.

export show, summary, MIME, @MIME_str

"""
    show([io,] x)
    show(io, MIME"text/plain"(), x)

Writes `x` as a program would, or with a MIME type, as `display` and the REPL do. Add a method of
the first form to change how your type prints everywhere.
"""
@noinline show(io::IO, @nospecialize(x)) = show_default(io, x)
show(@nospecialize(x)) = show(stdout, x)
show(io::IO, ::Nothing) = print(io, "nothing")

# Shows `x` as a call of its default constructor.
show_default(io::IO, @nospecialize(x)) = _show_default(io, x)

@noinline function _show_default(io::IO, @nospecialize(x))
    show(io, typeof(x))
    print(io, "(")
    if type_is(typeof(x), :primitive)
        print(io, "0x", bytes2hex(reverse!(primitive_bytes(x))))
    elseif !show_circular(io, x)
        inner = with_property(with_property(io, :SHOWN_SET, x), :typeinfo, Any)
        for i in 1:nfields(x)
            i > 1 && print(io, ", ")
            isdefined(x, i) ? show(inner, getfield(x, i)) : print(io, "#undef")
        end
    end
    print(io, ")")
end

"A format of output, as a type. `MIME(\"text/plain\")` is the instance of `MIME\"text/plain\"`."
struct MIME{name} end
MIME(name::Union{AbstractString,Symbol}) = MIME{Symbol(name)}()
MIME(mime::MIME) = mime

"The `MIME` type of this name."
macro MIME_str(name)
    return MIME{Symbol(name)}
end

const PlainText = MIME{symbol_from_string("text/plain")}

show(io::IO, ::PlainText, @nospecialize(x)) = show(io, x)
show(io::IO, mime::AbstractString, @nospecialize(x)) = show(io, MIME(mime), x)
show(io::IO, ::MIME{name}) where {name} = print(io, "MIME type ", name)
print(io::IO, ::MIME{name}) where {name} = print(io, name)

"A few words on what `x` is: its type, and a collection's size. With `io`, prints them."
summary(@nospecialize(x)) = sprint(summary, x)
summary(io::IO, @nospecialize(x)) = print(io, typeof(x))
summary(io::IO, s::AbstractString) =
    print(io, isempty(s) ? "empty " : "$(ncodeunits(s))-codeunit ", typeof(s))
