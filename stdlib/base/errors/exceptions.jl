# The exception types, and the functions that throw them. Their messages are in messages.jl.
# C builds some of these, so their fields are fixed: see docs/library.md.

export Exception, ErrorException, ArgumentError, AssertionError, BoundsError, DimensionMismatch
export DivideError, DomainError, EOFError, FieldError, InexactError, InterruptException, KeyError
export LoadError, MethodError, OutOfMemoryError, OverflowError
export StackOverflowError, StringIndexError, SystemError, TypeError, UndefKeywordError
export UndefRefError, UndefVarError

"The supertype of the library's errors. Any value at all can be thrown."
abstract type Exception end

"An error with only a message, as `error` throws."
struct ErrorException <: Exception
    msg::AbstractString
end

"An argument is of the right type but unusable."
struct ArgumentError <: Exception
    msg::AbstractString
end

"The condition of an `@assert` was false."
struct AssertionError <: Exception
    msg::AbstractString
end
AssertionError() = AssertionError("")

"The index `i` lies outside the collection `a`."
struct BoundsError <: Exception
    a::Any
    i::Any
    BoundsError() = new()
    BoundsError(@nospecialize(a)) = new(a)
    BoundsError(@nospecialize(a), @nospecialize(i)) = new(a, i)
end

"The shapes of two arrays do not agree."
struct DimensionMismatch <: Exception
    msg::AbstractString
end
DimensionMismatch() = DimensionMismatch("")

"An integer was divided by zero, or the smallest one by -1."
struct DivideError <: Exception end

"The argument `val` is outside the function's domain."
struct DomainError <: Exception
    val::Any
    msg::AbstractString
    DomainError(@nospecialize(val), @nospecialize(msg) = "") = new(val, msg)
end

"A stream ended before the value being read did."
struct EOFError <: Exception end

"`type` has no field named `field`."
struct FieldError <: Exception
    type::DataType
    field::Symbol
end

"`InexactError(func, T, value)`: `value` has no exact representation in the type `T`."
struct InexactError <: Exception
    func::Symbol
    args::Any
    InexactError(func::Symbol, @nospecialize(args...)) = new(func, args)
end

"The user pressed Ctrl-C."
struct InterruptException <: Exception end

"An operation on the file system failed. `code` is the negated `errno`."
struct IOError <: Exception
    msg::String
    code::Int32
end

"A collection does not hold `key`."
struct KeyError <: Exception
    key::Any
    KeyError(@nospecialize(key)) = new(key)
end

"`error` was thrown while a file was being loaded."
struct LoadError <: Exception
    file::AbstractString
    line::Int
    error::Any
end

"No single method of `f` is the best for the tuple `args`."
struct MethodError <: Exception
    f::Any
    args::Any
    MethodError(@nospecialize(f), @nospecialize(args)) = new(f, args)
end

"The heap cannot grow."
struct OutOfMemoryError <: Exception end

"A result does not fit its type."
struct OverflowError <: Exception
    msg::AbstractString
end

"Text is not valid syntax."
struct ParseError <: Exception
    msg::String
    file::Symbol
    line::Int  # 0 if the mistake has no place
end
ParseError(msg::AbstractString) = ParseError(msg, :none, 0)

# The message already has the place.
show(io::IO, e::ParseError) = print(io, ParseError, '(', repr(e.msg), ')')

"Calls are nested too deeply."
struct StackOverflowError <: Exception end

"`index` points into the middle of a character."
struct StringIndexError <: Exception
    string::AbstractString
    index::Int
end

"A system call failed with the `errno` in `errnum`."
struct SystemError <: Exception
    prefix::String
    errnum::Int32
end
SystemError(prefix::AbstractString) = SystemError(prefix, ccall(:vitrolib_last_error, Int32, ()))

"`func` needed a value of type `expected`, and was given `got`."
struct TypeError <: Exception
    func::Symbol
    context::Any
    expected::Any
    got::Any
end
TypeError(func, @nospecialize(expected), @nospecialize(got)) =
    TypeError(Symbol(func), "", expected, got)

"A required keyword argument was not passed."
struct UndefKeywordError <: Exception
    var::Symbol
end

"A field or element was read before it was set."
struct UndefRefError <: Exception end

"The variable `var` has no value. `scope` is a module, `:local` or `:static_parameter`."
struct UndefVarError <: Exception
    var::Symbol
    scope::Any
end
UndefVarError(var::Symbol) = UndefVarError(var, nothing)

"A number is too large to be a character."
struct CodePointError{T<:Integer} <: Exception
    code::T
end

"A malformed character has no code point."
struct InvalidCharError{T<:AbstractChar} <: Exception
    char::T
end

export error, rethrow

"Throws an `ErrorException` whose message is the arguments, printed."
@noinline error(@nospecialize(parts...)) = throw(ErrorException(string(parts...)))

"Inside `catch`, throws the current exception, or `e` in its place, from where it first arose."
rethrow() = rethrow_exception()
rethrow(@nospecialize(e)) = rethrow_exception(e)
