# One-line printing of arrays, in the syntax of their literals.
#
# The element type is written in front, as in `Int8[1, 2]`, unless the elements imply it or an
# enclosing container has already stated it. A container passes what it has stated down as the
# `:typeinfo` property, which also lets `true` shrink to `1`, and `1.0f0` to `1.0`.

# Whether a literal with elements printed in full would have this element type.
function is_implied_type(@nospecialize(T))
    (T === Int || T === Float64 || T === String || T === Symbol || T === Char) && return true
    T isa DataType && type_is(T, :concrete) || return false
    (type_is(T, :singleton) || shows_its_type(T)) && return true
    T <: Array && return is_implied_type(eltype(T))
    T <: Union{Tuple,NamedTuple,Pair} && return all(is_implied_type, fieldtypes(T))
    return T <: AbstractDict && is_implied_type(keytype(T)) && is_implied_type(valtype(T))
end

shows_its_type(::Type) = false

function is_eltype_stated(io::IO, @nospecialize(items))
    stated = get(io, :typeinfo, Any)
    stated !== Any && items isa stated || return false
    T = eltype(items)
    return stated <: AbstractArray{T} || stated <: AbstractSet{T}
end

# Prints the element type if it is needed, and returns the stream to print the elements to.
function begin_literal(io::IO, @nospecialize(items))
    T = eltype(items)
    if !is_eltype_stated(io, items)
        !isempty(items) && is_implied_type(T) && return io
        show(io, T)
    end
    return with_property(io, :typeinfo, T)
end

const UNDEFINED_TEXT = "#undef"

function show_element(io::IO, @nospecialize(a), i::Int)
    isassigned_for_show(a, i) ? show(io, a[i]) : print(io, UNDEFINED_TEXT)
    return nothing
end

isassigned_for_show(a::Array, i::Int) = i > length(a) || buffer_isassigned(getfield(a, :data), i)
isassigned_for_show(a::AbstractArray, i::Int) = isbitstype(eltype(a)) || isassigned(a, i)

# Whether position `i` of `n` is left out, when only `kept` are shown at each end of a long run.
is_elided(i::Int, n::Int, kept::Int) = kept < i <= n - kept

function show_vector(io::IO, @nospecialize(items), opening = '[', closing = ']')
    inner = begin_literal(io, items)
    v = from_one(items isa AbstractVector ? items : collect(items))
    print(io, opening)
    if is_implied_type(eltype(v))
        show_vector_elements(inner, v)
    elseif !show_circular(inner, items)
        show_vector_elements(with_property(inner, :SHOWN_SET, items), v)
    end
    print(io, closing)
    return nothing
end

function show_vector_elements(io::IO, v::AbstractVector)
    n = Int(length(v))
    kept = get(io, :limit, false) === true ? 10 : n
    i = 1
    while i <= n
        if is_elided(i, n, kept)
            print(io, "  …  ")
            i = n - kept + 1
        elseif i > 1
            print(io, ", ")
        end
        show_element(io, v, i)
        i += 1
    end
    return nothing
end

show(io::IO, a::AbstractArray) = show_literal(io, a)

show_literal(io::IO, v::AbstractVector) = show_vector(io, v)

function show_literal(io::IO, a::AbstractArray{T,0}) where {T}
    isassigned(a) || return print(io, "Array{", T, ", 0}(UndefInitializer())")
    print(io, "fill(")
    show_circular(io, a) || show(with_property(io, :SHOWN_SET, a), a[])
    print(io, ')')
end

show_literal(io::IO, a::AbstractArray) = show_grid(io, a)

function show_grid(io::IO, @nospecialize(a))
    if isempty(a)
        a isa Array || return summary(io, a)
        return print(io, typeof(a), "(undef, ", join(size(a), ", "), ")")
    end
    inner = begin_literal(io, a)
    print(io, '[')
    if !show_circular(inner, a)
        show_slab(with_property(inner, :SHOWN_SET, a), a, ndims(a), 1)
        size(a, ndims(a)) == 1 && print(io, repeat(";", ndims(a)))
    end
    print(io, ']')
    return nothing
end

# Prints the first `rank` dimensions of `a`, starting from the linear index `start`.
function show_slab(io::IO, @nospecialize(a), rank::Int, start::Int)
    if rank == 2
        rows = size(a, 1)
        return show_separated(io, rows, 2, "; ", "; … ; ") do i
            show_separated(io, size(a, 2), 2, " ", " … ") do j
                show_element(io, a, start + (i - 1) + (j - 1) * rows)
            end
        end
    end
    stride = element_count(size(a)[1:rank-1])
    separator = repeat(";", rank) * " "
    kept = size(a, rank) > MOST_PAGES_SHOWN ? 3 : MOST_PAGES_SHOWN
    show_separated(io, size(a, rank), kept, separator, separator * "… " * separator) do k
        show_slab(io, a, rank - 1, start + (k - 1) * stride)
    end
end

const MOST_PAGES_SHOWN = 10

function show_separated(show_item, io::IO, n::Int, kept::Int, separator::String, ellipsis::String)
    limited = get(io, :limit, false) === true
    i = 1
    while i <= n
        if limited && is_elided(i, n, kept)
            print(io, ellipsis)
            i = n - kept + 1
        elseif i > 1
            print(io, separator)
        end
        show_item(i)
        i += 1
    end
    return nothing
end

shape_text(dims::Tuple) =
    isempty(dims) ? "0-dimensional" : length(dims) == 1 ? "$(dims[1])-element" : join(dims, '×')

function summary(io::IO, a::AbstractArray)
    print(io, shape_text(size(a)), ' ')
    showarg(io, a, true)
    is_one_based(a) || print(io, " with indices ", inds2string(axes(a)))
    return nothing
end

"""
    Base.showarg(io, x, toplevel)

Describes `x` in a `summary`: as its subject if `toplevel`, and else as an argument. A lazy wrapper
is described by the call that made it, such as `view(::Vector{Int64}, 1:2)`.
"""
showarg(io::IO, @nospecialize(x), toplevel) = print(io, toplevel ? "" : "::", Typeof(x))

function show_as_call(io::IO, name::String, @nospecialize(a), toplevel::Bool, arguments...)
    print(io, name, '(')
    showarg(io, a.parent, false)
    showindices(io, arguments...)
    print(io, ')')
    toplevel && print(io, " with eltype ", eltype(a))
    return nothing
end

showarg(io::IO, v::SubArray, toplevel) = show_as_call(io, "view", v, toplevel, v.indices...)
showarg(io::IO, a::ReshapedArray, toplevel) = show_as_call(io, "reshape", a, toplevel, a.dims...)
showarg(io::IO, a::Transposed, toplevel) = show_as_call(io, string(flip_of(a)), a, toplevel)
showarg(io::IO, s::Slices, toplevel) = show_as_call(io, "eachslice", s, toplevel)
