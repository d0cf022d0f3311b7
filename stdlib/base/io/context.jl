# IOContext: a stream with properties, through which `show` methods talk to those they call.

export IOContext, displaysize

# Properties form a list, so that a nested context shares its parent's and can hide them.
struct IOProperty
    key::Symbol
    value::Any
    older::Union{IOProperty,Nothing}
end

"""
    IOContext(io, :key => value...)

Wraps `io` with properties, which `get(io, key, default)` reads. The library obeys `:compact`,
`:limit`, `:color`, `:displaysize` and `:typeinfo`.
"""
struct IOContext{T<:IO} <: IO
    io::T
    properties::Union{IOProperty,Nothing}

    IOContext{T}(io::T, properties::Union{IOProperty,Nothing}) where {T<:IO} = new(io, properties)
end

bare_stream(io::IO) = io
bare_stream(io::IOContext) = io.io
io_properties(io::IO) = nothing
io_properties(io::IOContext) = io.properties

function with_properties(io::IO, properties::Union{IOProperty,Nothing})
    bare = bare_stream(io)
    return IOContext{typeof(bare)}(bare, properties)
end

# `IOContext(io, key => value)`, without a `Pair` type for each type of value.
with_property(io::IO, key::Symbol, @nospecialize(value)) =
    with_properties(io, IOProperty(key, value, io_properties(io)))

IOContext(io::IO, context::IO) = with_properties(io, io_properties(context))

function IOContext(io::IO, @nospecialize(settings::Pair...))
    properties = io_properties(io)
    for setting in settings
        properties = IOProperty(setting.first, setting.second, properties)
    end
    return with_properties(io, properties)
end

function find_property(io::IO, key)
    property = io_properties(io)
    while property !== nothing
        property.key === key && break
        property = property.older
    end
    return property
end

function get(io::IO, key, default)
    property = find_property(io, key)
    property === nothing || return property.value
    return key === :color && has_color(bare_stream(io)) ? true : default
end

haskey(io::IO, key) = find_property(io, key) !== nothing

function getindex(io::IO, key)
    property = find_property(io, key)
    property === nothing && throw(KeyError(key))
    return property.value
end

# Newest first, with those that are hidden.
function property_list(io::IO)
    list = Pair{Symbol,Any}[]
    property = io_properties(io)
    while property !== nothing
        push!(list, property.key => property.value)
        property = property.older
    end
    return list
end

keys(io::IO) = Symbol[setting.first for setting in property_list(io)]
in(wanted::Pair, io::IO) =
    any(setting -> setting.first === wanted.first && setting.second === wanted.second,
        property_list(io))

"The rows and columns that output to `io` should fit."
function displaysize(io::IO = stdout)
    chosen = get(io, :displaysize, nothing)
    return (chosen === nothing ? terminal_size(bare_stream(io)) : chosen)::Tuple{Int,Int}
end

# Each level searches those above it, so showing deeper data would take minutes.
const DEEPEST_SHOWN = 5000

# A container shows its items to `with_property(io, :SHOWN_SET, container)`. If `x` is one of the
# containers being shown, this prints how many levels up it is, and returns true.
function show_circular(io::IO, @nospecialize(x))
    depth = 0
    property = io_properties(io)
    while property !== nothing
        if property.key === :SHOWN_SET
            depth += 1
            if property.value === x
                print(io, "#= circular reference @-", depth, " =#")
                return true
            end
        end
        property = property.older
    end
    depth < DEEPEST_SHOWN || error("cannot show data nested more than $DEEPEST_SHOWN deep")
    return false
end

unsafe_write(io::IOContext, source::Ptr{UInt8}, count::Int) = unsafe_write(io.io, source, count)
write(io::IOContext, byte::UInt8) = write(io.io, byte)
flush(io::IOContext) = flush(io.io)
close(io::IOContext) = close(io.io)
isopen(io::IOContext) = isopen(io.io)
peek(io::IOContext, ::Type{T}) where {T} = peek(io.io, T)
isreadable(io::IOContext) = isreadable(io.io)
iswritable(io::IOContext) = iswritable(io.io)
bytesavailable(io::IOContext) = bytesavailable(io.io)
eof(io::IOContext) = eof(io.io)
next_byte(io::IOContext, consume::Bool) = next_byte(io.io, consume)
read_bytes!(io::IOContext, to::Ptr{UInt8}, limit::Int) = read_bytes!(io.io, to, limit)
read_through(io::IOContext, delimiter::UInt8) = read_through(io.io, delimiter)

show(io::IO, context::IOContext) = print(io, "IOContext(", context.io, ")")
