# The message of each exception. The runtime prints an uncaught one with `sprint(showerror, e)`.

export showerror

"Prints the message of the exception `e`. Add a method to describe an exception type of your own."
@noinline showerror(io::IO, @nospecialize(e)) = show(io, e)

function showerror(io::IO, @nospecialize(e), trace::AbstractVector; backtrace::Bool = true)
    showerror(io, e)
    backtrace && show_backtrace(io, trace)
    return
end

showerror(io::IO, e::ErrorException) = print(io, e.msg)
showerror(io::IO, e::Union{ArgumentError,AssertionError,DimensionMismatch,IOError,
                           MissingException,OverflowError,ParseError}) =
    print(io, typeof(e).name.name, ": ", e.msg)
showerror(io::IO, ::DivideError) = print(io, "DivideError: integer division error")
showerror(io::IO, e::DomainError) = print(io, "DomainError with ", e.val, ":\n", e.msg)
showerror(io::IO, ::EOFError) = print(io, "EOFError: read end of file")
showerror(io::IO, ::InterruptException) = print(io, "InterruptException:")
showerror(io::IO, ::StackOverflowError) = print(io, "StackOverflowError:")
showerror(io::IO, ::UndefRefError) = print(io, "UndefRefError: access to undefined reference")
showerror(io::IO, e::UndefKeywordError) =
    print(io, "UndefKeywordError: keyword argument `", e.var, "` not assigned")
showerror(io::IO, e::KeyError) =
    print(io, "KeyError: key ", repr(e.key; context = :limit => true), " not found")
showerror(io::IO, e::SystemError) =
    print(io, "SystemError: ", e.prefix, ": ", system_message(e.errnum))

system_message(errno::Int32) = unsafe_string(ccall(:strerror, Ptr{UInt8}, (Int32,), errno))

function showerror(io::IO, e::LoadError)
    print(io, "LoadError: ")
    showerror(io, e.error)
    print(io, "\nin expression starting at ", e.file, ":", e.line)
end

function showerror(io::IO, e::BoundsError)
    print(io, "BoundsError")
    isdefined(e, :a) || return
    print(io, ": attempt to access ", summary(e.a))
    isdefined(e, :i) || return
    print(io, " at index [")
    separator = ""
    for index in (e.i isa Union{Tuple,Vector} ? e.i : (e.i,))
        print(io, separator)
        index isa Colon ? print(io, ":") : show(with_property(io, :limit, true), index)
        separator = ", "
    end
    print(io, "]")
end

function showerror(io::IO, e::FieldError)
    name = e.type.name.name
    print(io, "FieldError: type ", name, " has no field `", e.field, "`")
    fields = type_field_names(e.type)
    if fields === ()
        print(io, "; ", name, " has no fields at all.")
    else
        print(io, ", available fields: `", join(fields, "`, `"), "`")
    end
end

function showerror(io::IO, e::InexactError)
    # A constructor is named for its type, which need not be said twice.
    target = e.args === () ? nothing : e.args[1]
    is_constructor = target isa DataType && target.name.name === e.func
    print(io, "InexactError: ", e.func, "(")
    join(io, map(repr, is_constructor ? tail(e.args) : e.args), ", ")
    print(io, ")")
end

function showerror(io::IO, e::StringIndexError)
    s = e.string
    print(io, "StringIndexError: invalid index [", e.index, "]")
    has_byte(s, e.index) || return
    before = thisind(s, e.index)
    after = nextind(s, before)
    print(io, ", valid nearby ", has_byte(s, after) ? "indices" : "index")
    print(io, " [", before, "]=>", repr(s[before]))
    has_byte(s, after) && print(io, ", [", after, "]=>", repr(s[after]))
    return
end

function showerror(io::IO, e::TypeError)
    print(io, "TypeError: ")
    e.expected === Bool &&
        return print(io, "non-boolean (", typeof(e.got), ") used in boolean context")
    print(io, "in ", e.func)
    e.context === "" || print(io, e.context isa Symbol ? " " : ", in ", e.context)
    print(io, ", expected ", e.expected, ", got ")
    e.got isa Type ? print(io, "Type{", e.got, "}") : print(io, "a value of type ", typeof(e.got))
end

function showerror(io::IO, e::UndefVarError)
    print(io, "UndefVarError: `", e.var, "` not defined")
    if e.scope isa Module
        print(io, " in `", e.scope, "`", name_hint(e.scope, e.var))
    elseif e.scope === :local
        print(io, " in local scope")
    elseif e.scope === :static_parameter
        print(io, " in static parameter matching")
    end
    return
end
