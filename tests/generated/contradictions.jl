# Run by Julia, where Vitro's answer differs: searches for other answers of Julia's that contradict
# this one. Only Julia's `<:` and `morespecific` are trusted; the rest merely proposes types.

# Compiling for each type would take minutes. So would closures, which specialize on what they hold.
@nospecialize

function parts(T)
    T isa DataType && return collect(Any, T.parameters)
    T isa Union && return Base.uniontypes(T)
    T isa UnionAll && return Any[T.var.lb, T.var.ub, T.body]
    T isa Core.TypeofVararg && return isdefined(T, :N) ? Any[T.T, T.N] : Any[T.T]
    return Any[]
end

# `T` with another part `i`; nothing if that is no type.
function replaced(T, i::Int, part)
    new = setindex!(parts(T), part, i)
    try
        T isa DataType && return T.name.wrapper{new...}
        T isa Union && return Union{new...}
        T isa UnionAll || return Vararg{new...}
        i == 3 && return UnionAll(T.var, part)
        var = TypeVar(T.var.name, new[1], new[2])
        return UnionAll(var, T{var})
    catch
        return nothing
    end
end

is_declared(T) = (body = Base.unwrap_unionall(T)) isa DataType && T === body.name.wrapper

function subterms!(found::Vector{Any}, T)
    T isa Union{Type,TypeVar} && push!(found, T)
    T isa UnionAll && is_declared(T) && return found
    for part in parts(T)
        subterms!(found, part)
    end
    return found
end

function subterms(A, B)
    found = subterms!(subterms!(Any[Union{}, Any, Int, String, Real], A), B)
    return unique!(objectid, found)
end

# The members of a union, each under the `where`s around it.
function members(T)
    found = Any[]
    for member in Base.uniontypes(Base.unwrap_unionall(T))
        push!(found, Base.rewrap_unionall(member, T))
    end
    return found
end

# `T` with the concrete type `leaf` wherever that fits, outside invariant parameters.
function sample(T, leaf::DataType)
    leaf <: (T isa TypeVar ? closed(T.ub) : closed(T)) && return leaf
    T isa DataType && T.name === Tuple.name || return T
    elements = parts(T)
    for i in eachindex(elements)
        elements[i] isa Core.TypeofVararg || (elements[i] = sample(elements[i], leaf))
    end
    return Tuple{elements...}
end

# Three concrete types of each family: more than a union of two diagonal variables can hold.
const FAMILIES = Any[Any[Int, Int8, Bool], Any[Vec{Int}, Vec{Bool}, Bits],
                     Any[Tuple{}, Tuple{Int}, Tuple{Bool}]]

# What `T` becomes when one part of it is instantiated, distributed, dropped or named.
function rewrites(T, pool::Vector{Any})
    found = T isa Union ? parts(T) : T isa TypeVar ? Any[T.lb, T.ub] : Any[]
    T isa Core.TypeofVararg && push!(found, Vararg{T.T,0}, Vararg{T.T,1}, Vararg{T.T,2})
    if T isa UnionAll
        push!(found, T.body, Union{members(T)...})
        for value in pool
            Base.has_typevar(value, T.var) || try push!(found, T{value}) catch end
        end
    end
    if T isa DataType && Base.isvatuple(T)
        repeated = Base.unwrapva(parts(T)[end])
        leading = parts(T)[1:end-1]
        for (a, b, c) in FAMILIES
            samples = Any[sample(repeated, a), sample(repeated, b), sample(repeated, c)]
            push!(found, Tuple{leading...,samples...})
        end
        push!(found, Tuple{leading...,repeated,parts(T)[end]})
    end
    for (i, part) in enumerate(parts(T))
        if T isa DataType && T.name === Tuple.name && part isa Type
            pieces = Any[]
            for member in members(part)
                push!(pieces, replaced(T, i, member))
            end
            push!(found, Union{pieces...})
        end
        T isa DataType && part isa Type && push!(found, replaced(T, i, TypeVar(:X, part)))
        for other in rewrites(part, pool)
            push!(found, replaced(T, i, other))
        end
    end
    return filter!(!isnothing, found)
end

function closed(T)
    while Base.has_free_typevars(T)
        free = ccall(:jl_find_free_typevars, Vector{Any}, (Any,), T)
        innermost = free[end]
        for _ in free, var in free
            Base.has_typevar(Pair{var.lb,var.ub}, innermost) && (innermost = var)
        end
        T = UnionAll(innermost, T)
    end
    return T
end

# Types that are a few rewrites away from `A` or `B`, the nearest first.
function neighbours(A, B, most::Int)
    pool = subterms(A, B)
    found = Any[A, B]
    seen = IdSet{Any}(found)
    for T in found
        length(found) < most || break
        for rewritten in rewrites(T, pool)
            rewritten isa Type || continue
            neighbour = closed(rewritten)
            neighbour in seen || (push!(seen, neighbour); push!(found, neighbour))
        end
    end
    return found
end

# Outside tuples and unions the diagonal rule has no say, so a `where` includes all its instances.
function excluded_instance(A, B, pool::Vector{Any})
    body = Base.unwrap_unionall(B)
    B isa UnionAll && body isa DataType && body.name !== Tuple.name || return nothing
    partial = Any[] # searched last: the more Julia is asked, the likelier that it never answers
    for value in pool
        instance = try B{value} catch; continue end
        is_open = Base.has_free_typevars(value) # and so its bounds went unchecked
        is_open && !(B.var.lb === Union{} && closed(value) <: B.var.ub) && continue
        A <: closed(instance) && return "$A <: $(closed(instance)), which is an instance of $B"
        is_open || push!(partial, instance)
    end
    for instance in partial
        found = excluded_instance(A, instance, pool)
        found === nothing || return found
    end
end

function subtyping_contradiction(A, B)
    holds = A <: B
    holds || (found = excluded_instance(A, B, subterms(A, B))) === nothing || return found
    for most in (3, 200, 2000)
        found = intransitivity(A, B, neighbours(A, B, most))
        found === nothing || return found
    end
    return contradiction_in_parameters(A, B)
end

function intransitivity(A, B, near::Vector{Any})
    holds, above, below = A <: B, Any[], Any[]
    for T in near
        holds && T <: A && !(T <: B) && return "$T is a subtype of $A but not of $B"
        holds && B <: T && !(A <: T) && return "$T is a supertype of $B but not of $A"
        !holds && A <: T && push!(above, T)
        !holds && T <: B && push!(below, T)
    end
    for S in first(above, 200), T in first(below, 200)
        S <: T && return "$A <: $S <: $T <: $B"
    end
end

# Two instances of one declaration are related exactly if their parameters are equal.
function contradiction_in_parameters(A, B)
    A isa DataType && B isa DataType && A.name === B.name && A.name !== Tuple.name || return nothing
    for (S, T) in zip([parts(A); parts(B)], [parts(B); parts(A)])
        found = S isa Type && T isa Type && S !== T ? subtyping_contradiction(S, T) : nothing
        found === nothing || return found
    end
end

# Where the two agree on every fact, "the most specific method" may still have no one meaning.
function intransitive_specificity(facts::Vector)
    ranked = Any[(A, B) for (relation, A, B) in facts if relation !== (<:) && relation(A, B)]
    for (A, B) in ranked, (C, D) in ranked
        B === C && !Base.morespecific(A, D) &&
            return "$A is more specific than $B, and that than $D, but $A is not"
    end
    return ""
end

function specificity_contradiction(A, B, rivals)
    answer = Base.morespecific(A, B)
    for C in rivals
        !answer && Base.morespecific(A, C) && Base.morespecific(C, B) &&
            return "$A is more specific than $C, and that than $B"
    end
    for T in neighbours(A, A, 500)
        T == A && Base.morespecific(T, B) != answer && return "$T equals $A, but ranks otherwise"
    end
    for T in neighbours(B, B, 500)
        T == B && Base.morespecific(A, T) != answer && return "$T equals $B, but ranks otherwise"
    end
end

# Julia simplifies a parameter as it builds a type, at times into one that it says is unequal.
const altered_parameters = String[]

function build(head, given...)
    T = head{given...}
    head === Union && return T
    for (before, after) in zip(given, parts(Base.unwrap_unionall(T)))
        before isa UnionAll && after isa Type && closed(before) != closed(after) &&
            push!(altered_parameters, "$head turns its parameter $before into the unequal $after")
    end
    return T
end

# `code` with a call of `build` in place of each pair of braces.
function watched(code)
    code isa Expr || return code
    args = map(watched, code.args)
    return code.head === :curly ? Expr(:call, :build, args...) : Expr(code.head, args...)
end

macro watch(types...)
    return esc(watched(Expr(:tuple, types...)))
end

# Prints nothing unless every one of `facts` that Vitro answers otherwise is contradicted.
function contradict(facts::Vector, answers::String, rivals)
    disputed = [fact for (fact, ours) in zip(facts, split(answers)) if string(holds(fact)) != ours]
    # Specificity rests on subtyping.
    any(fact -> fact[1] === (<:), disputed) && filter!(fact -> fact[1] === (<:), disputed)
    isempty(disputed) && return print(intransitive_specificity(facts))
    found = [relation === (<:) ? subtyping_contradiction(A, B) :
             specificity_contradiction(A, B, rivals) for (relation, A, B) in disputed]
    nothing in found || join(stdout, found, "; ")
end

explain(answers::String) =
    (case...) -> contradict(facts(case...), answers, case[2] isa Vector ? case[2] : ())
