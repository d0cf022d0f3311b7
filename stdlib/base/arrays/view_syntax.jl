# The syntax that makes slices into views: `@view`, `@views`, and the target of `.=`.

export @view, @views

"`@view a[i, j]` is `view(a, i, j)`, where the indices may use `begin` and `end`."
macro view(ex)
    ex isa Expr && ex.head === :ref || throw(ArgumentError(
        "Invalid use of @view macro: argument must be a reference expression A[...]."))
    return esc(Expr(:ref, Expr(:call, Viewer{true}, ex.args[1]), ex.args[2:end]...))
end

"Makes every slice in an expression a view."
macro views(ex)
    return esc(with_views(ex))
end

# Indexing a `Viewer` gives a view of what it wraps; wrapping leaves `begin` and `end` to lowering.
# Unless `Always`, single elements and collections other than arrays are indexed as usual.
struct Viewer{Always,A}
    collection::A
end

Viewer{Always}(collection) where {Always} = Viewer{Always,dispatch_type(collection)}(collection)

firstindex(v::Viewer, d...) = firstindex(v.collection, d...)
lastindex(v::Viewer, d...) = lastindex(v.collection, d...)

@propagate_inbounds getindex(v::Viewer{Always}, indices::Vararg{Any,N}) where {Always,N} =
    Always ? view(v.collection, indices...) : dotview(v.collection, indices...)

# What `a[indices...] .= x` writes to.
@propagate_inbounds function dotview(a, indices::Vararg{Any,N}) where {N}
    is_slice = a isa AbstractArray && !(indices isa Tuple{Vararg{Union{Number,CartesianIndex}}})
    return is_slice ? view(a, indices...) : a[indices...]
end

with_views(x) = x

function with_views(ex::Expr)
    head = ex.head
    (head === :quote || isempty(ex.args)) && return ex
    args = Any[with_views(arg) for arg in ex.args]
    if head === :ref
        args[1] = Expr(:call, Viewer{false}, args[1])
    elseif is_assignment_head(head)
        args[1] = target_with_views(ex.args[1])
    elseif head === :macrocall && ex.args[1] === Symbol("@view")
        return ex
    end
    return Expr(head, args...)
end

is_assignment_head(head::Symbol) = endswith(String(head), '=')

# The target of an assignment stays an indexing expression.
function target_with_views(ex)
    ex isa Expr && ex.head === :tuple && return Expr(:tuple, map(target_with_views, ex.args)...)
    ex isa Expr && ex.head === :ref && return Expr(:ref, map(with_views, ex.args)...)
    return with_views(ex)
end
