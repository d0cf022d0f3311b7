# Choosing an alias to print for a type: `Vector{Int64}` for `Array{Int64, 1}`.
#
# As in Julia, the candidates are the public constants of the module that declared the type, and one
# is used only if no other fits too.

# The type `owner.name{parameters...}`.
struct Alias
    owner::Module
    name::Symbol
    parameters::Tuple
end

alias_type(alias::Alias) = getfield(alias.owner, alias.name)

@noinline function union_members(@nospecialize(T))
    return T isa Union ? (getfield(T, :a), union_members(getfield(T, :b))...) : (T,)
end

export DenseVector, DenseMatrix

"A one-dimensional `DenseArray`."
const DenseVector{T} = DenseArray{T,1}

"A two-dimensional `DenseArray`."
const DenseMatrix{T} = DenseArray{T,2}

# Searching Base would load all of it, so its aliases are listed by the type they abbreviate.
function library_aliases(name::Symbol)
    name === :Array && return (:Matrix, :Vector, :VecOrMat)
    name === :AbstractArray && return (:AbstractMatrix, :AbstractVector, :AbstractVecOrMat)
    name === :DenseArray && return (:DenseMatrix, :DenseVector)
    name === :BitArray && return (:BitMatrix, :BitVector)
    name === :Complex && return (:ComplexF16, :ComplexF32, :ComplexF64)
    name === :GenericCondition && return (:Condition,)
    return ()
end

# The aliases that may stand for `T` or for some of its members, still without parameters.
@noinline function alias_candidates(@nospecialize(T))
    T isa Union && return merge_candidates(alias_candidates(T.a), alias_candidates(T.b))
    body = unwrap_unionall(T)
    body isa DataType || return ()
    declaration = getfield(body, :name)
    owner = declaration.module
    names = owner === Base ? library_aliases(declaration.name) :
            ccall(:vitrolib_type_aliases, Any, (Any,), owner)
    candidates = ()
    (names === nothing || names === ()) && return candidates
    for name in names
        isdefined(owner, name) && (candidates = (candidates..., Alias(owner, name, ())))
    end
    return candidates
end

@noinline function merge_candidates(@nospecialize(a::Tuple), @nospecialize(b::Tuple))
    for i in 1:nfields(b)
        position_in(a, getfield(b, i)) == 0 && (a = (a..., getfield(b, i)))
    end
    return a
end

# Matches `x` against the body of an alias. `found` holds each variable met so far, followed by its
# value. Returns it extended, or `nothing`.
@noinline function match_alias(@nospecialize(pattern), @nospecialize(x), @nospecialize(found))
    found === nothing && return nothing
    if pattern isa TypeVar
        for i in 1:2:nfields(found)
            getfield(found, i) === pattern && return getfield(found, i + 1) === x ? found : nothing
        end
        return (found..., pattern, x)
    elseif pattern isa Union
        members = union_members(x)
        nfields(members) == nfields(union_members(pattern)) || return nothing
        return match_members(pattern, members, found)
    elseif pattern isa DataType && x isa DataType && has_free_typevars(pattern)
        patterns, parameters = type_parameters(pattern), type_parameters(x)
        pattern.name === x.name && nfields(patterns) == nfields(parameters) || return nothing
        for i in 1:nfields(patterns)
            found = match_alias(getfield(patterns, i), getfield(parameters, i), found)
        end
        return found
    end
    return pattern === x ? found : nothing
end

# Finds a match among `members` for each member of `pattern`.
@noinline function match_members(@nospecialize(pattern), @nospecialize(members::Tuple),
                                 @nospecialize(found))
    for i in 1:nfields(members)
        matched = match_alias(pattern isa Union ? pattern.a : pattern, getfield(members, i), found)
        if matched !== nothing && pattern isa Union
            matched = match_members(pattern.b, members, matched)
        end
        matched === nothing || return matched
    end
    return nothing
end

# An alias takes closed types, values, and variables in scope, within its bounds.
@noinline function suits_alias(@nospecialize(x), var::TypeVar, @nospecialize(scope::Tuple))
    if x isa TypeVar
        position_in(scope, x) > 0 || return false
        x = x.ub
    elseif has_free_typevars(x)
        return false
    end
    return var.ub === Any || x isa Type && (has_free_typevars(var.ub) || x <: var.ub)
end

# `candidate` with the parameters that matching found for it, or `nothing`.
@noinline function apply_alias(candidate::Alias, @nospecialize(found), @nospecialize(scope::Tuple))
    found === nothing && return nothing
    vars = where_vars(alias_type(candidate))
    parameters = ()
    for i in 1:nfields(vars)
        var = getfield(vars, i)
        k = 1
        while k < nfields(found) && getfield(found, k) !== var
            k += 2
        end
        k < nfields(found) && suits_alias(getfield(found, k + 1), var, scope) || return nothing
        parameters = (parameters..., getfield(found, k + 1))
    end
    return Alias(candidate.owner, candidate.name, parameters)
end

# The one alias for `body`, a type without its `where`s, or `nothing`.
@noinline function find_alias(io::IO, @nospecialize(body), @nospecialize(scope::Tuple))
    candidates = alias_candidates(body)
    (candidates === () || !get(io, :type_aliases, true)) && return nothing
    result = nothing
    for i in 1:nfields(candidates)
        candidate = getfield(candidates, i)
        found = match_alias(unwrap_unionall(alias_type(candidate)), body, ())
        alias = apply_alias(candidate, found, scope)
        alias === nothing && continue
        result === nothing || return nothing
        result = alias
    end
    return result
end

# The part of `members` that `candidate`, an alias for a union, stands for, or `Union{}`.
@noinline function aliased_part(candidate::Alias, @nospecialize(members::Tuple))
    pattern = unwrap_unionall(alias_type(candidate))
    pattern isa Union || return Union{}
    alias = apply_alias(candidate, match_members(pattern, members, ()), ())
    alias === nothing && return Union{}
    return alias.parameters === () ? pattern : alias_type(alias){alias.parameters...}
end

@noinline function members_outside(@nospecialize(members::Tuple), @nospecialize(part))
    kept = ()
    for i in 1:nfields(members)
        getfield(members, i) <: part || (kept = (kept..., getfield(members, i)))
    end
    return kept
end

precedes(a::Alias, b::Alias) = a.owner === b.owner ? isless(a.name, b.name) : b.owner === Base

# A member with an alias to itself goes last. This is its place among those, or 0 for any other.
@noinline function late_position(io::IO, @nospecialize(members::Tuple), i::Int)
    alias_of(T) = find_alias(io, unwrap_unionall(T), where_vars(T))
    alias = alias_of(getfield(members, i))
    alias === nothing && return 0
    position = 1
    for j in 1:nfields(members)
        other = j == i ? nothing : alias_of(getfield(members, j))
        other === nothing && continue
        other.name === alias.name && return 0
        position += precedes(other, alias)
    end
    return position
end

# The members of a union in the order they print. Several that make up an alias print as one.
@noinline function grouped_members(io::IO, @nospecialize(U::Union))
    members = union_members(U)
    candidates = alias_candidates(U)
    (candidates === () || !get(io, :type_aliases, true)) && return members
    groups = ()
    for i in 1:nfields(candidates)
        part = aliased_part(getfield(candidates, i), members)
        (part === Union{} || U <: part) && continue
        members, groups = members_outside(members, part), (groups..., part)
    end
    positions = ()
    for i in 1:nfields(members)
        positions = (positions..., late_position(io, members, i))
    end
    ordered = ()
    for position in 0:nfields(members)
        for i in 1:nfields(members)
            getfield(positions, i) == position && (ordered = (ordered..., getfield(members, i)))
        end
        position == 0 && (ordered = (ordered..., groups...))
    end
    return ordered
end
