# @unstable: the places where a call first loses a type. jit/explain/ finds them; this file puts them
# in words, for @why and @snoop too.

"""
A place where a type is first lost. Its `kind` is `:untyped_global`, `:abstract_field`,
`:abstract_element`, `:boxed_capture`, `:unstable_variable`, `:unstable_result`, `:splat`,
`:runtime_parameter`, `:unspecialized` or `:limit`, and `name` is the global, field, variable,
function or limit. `type` is all that is then known.
"""
struct Instability
    kind::Symbol
    name::Symbol
    file::Symbol
    line::Int
    type::String
    detail::String  # the struct, the container, the types that meet, or the function splatted into
end

# A call on `line` that `cause` makes slow. Both files are empty if there is only library code.
struct Symptom
    cause::Instability
    file::Symbol
    line::Int
    is_dynamic::Bool
    is_accumulator::Bool
    was_misguessed::Bool
    obstacle::String  # to choosing the method by a few type tests; or empty
end

symptoms(instance::InstanceHandle) =
    ccall(:vitrolib_symptoms, Any, (InstanceHandle,), instance)::Vector{Any}

function cause_text(cause::Instability)
    (; kind, detail) = cause
    name, type = quoted(String(cause.name)), quoted(cause.type)
    kind === :untyped_global && return "The global $name is neither `const` nor of a concrete type"
    kind === :abstract_field && return "The field $name of $(quoted(detail)) is abstract, $type"
    kind === :abstract_element && return detail == String(cause.name) ?
        "The elements of a $name are abstract" : "The elements of $name, a $(quoted(detail)), are abstract"
    kind === :boxed_capture &&
        return "A closure captures $name, which is assigned more than once and so kept in a box"
    kind === :unstable_variable && return isempty(detail) ?
        "The accumulator of $name changes its type, and is a $type" :
        "The variable $name has no one type: it is $detail"
    kind === :unstable_result && return isempty(detail) ?
        "The result of $name is known only to be $type" :
        "The result of $name has no one type: it is $detail"
    kind === :splat && return "The splat of $name into $(quoted(detail)) has no known length"
    kind === :runtime_parameter &&
        return "$name is given a type parameter that is not known until run time"
    kind === :unspecialized && return "The argument $name is marked @nospecialize"
    return "The compiler stops at its limit $(cause.name) here"
end

const ADVICE = (
    untyped_global = "Pass it as an argument, make it `const`, or declare its type.",
    abstract_field = "Give the field a concrete type, or make its type a parameter of the struct.",
    abstract_element = "Give the container a concrete element type, or a small Union, or keep " *
                       "one container for each type.",
    boxed_capture = "Give the new value a new name, keep it in a `Ref`, or write a loop in place " *
                    "of the closure.",
    unstable_variable = "Start it with a value of its final type, such as `0.0` or `zero(T)`.",
    unstable_result = "Return one type on every path, or assert the result's type with `::`.",
    splat = "Use the function's form for collections, such as `maximum`, `sum` or `reduce`.",
    runtime_parameter = "Pass the value as an ordinary argument, or make the type once and pass " *
                        "it to a function that has the loop.",
    unspecialized = "Remove @nospecialize, or move the hot part to a function without it.",
    limit = "Use fewer types, or a Vector for a long tuple; or raise it with `Vitro.limit!`.")

Base.show(io::IO, cause::Instability) =
    print(io, place(cause), ": ", cause.kind, ". ", cause_text(cause), '.')

function Base.show(io::IO, ::PlainText, causes::Vector{Instability})
    print(io, isempty(causes) ? "No type is lost." : "Types are lost in $(counted(length(causes), "place")):")
    for cause in causes
        print_wrapped(io, "  ", string(cause))
        print_wrapped(io, "    Try: ", ADVICE[cause.kind])
    end
end

function instabilities(instance::MethodInstance)
    causes = Instability[]
    for symptom in symptoms(instance.handle)
        cause = symptom.cause
        cause.kind === :allocation && continue
        cause.file === Symbol("") && (cause = placed_at(cause, instance.def))
        cause in causes || push!(causes, cause)
    end
    return sort!(causes; by = cause -> (String(cause.file), cause.line))
end

placed_at(cause::Instability, where::Any) =
    Instability(cause.kind, cause.name, where.file, where.line, cause.type, cause.detail)

"""
    Vitro.instabilities(f, types)

What `@unstable` returns.
"""
instabilities(@nospecialize(f), @nospecialize(types)) = instabilities(instance_called(f, types))

"""
    @unstable f(args...)

Without running the call, finds each place in it or its callees where a type is first lost. Returns
a vector of `Vitro.Instability`, each with a `kind`, `name`, `file` and `line`.
"""
macro unstable(args...)
    return reflect_on_call(instabilities, args)
end

export @unstable
