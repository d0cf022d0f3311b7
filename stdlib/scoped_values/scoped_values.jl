# The module ScopedValues: values that are set for the length of a call, and for its tasks.

export ScopedValue, with, @with

"`ScopedValue(default)` or `ScopedValue{T}()` is read with `x[]`, and given a value by `with`."
mutable struct ScopedValue{T}
    const default::Union{Some{T},Nothing}
    ScopedValue{T}() where {T} = new{T}(nothing)
    ScopedValue{T}(default) where {T} = new{T}(Some{T}(default))
end
ScopedValue(default::T) where {T} = ScopedValue{T}(default)

"`Some` of the present value, or `nothing` if there is none."
function get(x::ScopedValue{T}) where {T}
    found = scoped_value(x)
    return found === nothing ? x.default : Some{T}(something(found))
end

Base.eltype(::Type{ScopedValue{T}}) where {T} = T
Base.isassigned(x::ScopedValue) = get(x) !== nothing
Base.getindex(x::ScopedValue) = isassigned(x) ? something(get(x)) : throw(KeyError(x))

function Base.show(io::IO, x::ScopedValue)
    print(io, typeof(x), "(")
    isassigned(x) ? show(io, x[]) : print(io, "undefined")
    print(io, ")")
end

"`with(f, x => value...)` calls `f()` with each scoped value set."
with(f) = f()
with(f, (x, value)::Pair{<:ScopedValue}, others::Pair{<:ScopedValue}...) =
    with_scoped_value(() -> with(f, others...), x, convert(eltype(x), value))

"`@with x => value... ex` evaluates `ex` with each scoped value set."
macro with(parts...)
    return :(with($(esc(thunk_of(parts[end], __source__))), $(map(esc, parts[1:end-1])...)))
end
