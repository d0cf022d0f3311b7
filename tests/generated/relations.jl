# What the cases of relations.py use. Each case prints one line, with a word for each answer.

abstract type Seq{T} end
struct Vec{T} <: Seq{T} end
struct Grid{T,N} <: Seq{T} end
struct Bits <: Seq{Bool} end
struct Two{A,B} end
const numbers = Any[1, 1.0, "s", nothing, true]
const sequences = Any[Vec{Int}(), Vec{Any}(), Bits(), Grid{Int,1}(), Grid{Real,2}(), 1]
const types = Any[Int, Float64, Real, Vec, Vec{Int}, Union{Int,Nothing}, Any, 1]
const tuples = Any[(), (1,), (1, 2), (1, true), ("s",), 1]

short_calls(xs, ys) = Any[(); [(x,) for x in xs]; [(x, y) for x in xs for y in ys]]

# For signatures.py.
abstract type Arr{T,N} end
struct Dense{T,N} <: Arr{T,N} end
struct Sub{T,N,P<:Arr} <: Arr{T,N} end
struct Diag{T} <: Arr{T,2} end
const Arr1{T} = Arr{T,1}
const Arr2{T} = Arr{T,2}
const Arr12{T} = Union{Arr1{T},Arr2{T}}
const Strided{T,N} = Union{Dense{T,N},Sub{T,N,<:Dense}}
struct Dual{T<:Real,N} <: Real end
abstract type Keyed{K,V} end
struct Table{K,V} <: Keyed{K,V} end
abstract type Kind end
struct Keys <: Kind end
struct Items <: Kind end
struct View{C<:Table,K<:Kind,L<:Kind,M<:Kind} end

function value(@nospecialize(T))
    T <: Type && return T.parameters[1]
    T <: Tuple && return (Any[value(S) for S in T.parameters]...,)
    return T <: Union{Int,Bool,Float64} ? zero(T) : T === String ? "s" : T()
end

# A law needs no oracle, and Julia's own `typeintersect` overflows on some of these types.
function check_intersection(A, B, witnesses)
    @isdefined(Vitro) || return
    common = typeintersect(A, B)
    for W in witnesses
        W <: A && W <: B && !(W <: common) && return print("too_small")
    end
end

function answer(A::Type, B::Type, others...)
    print(A <: B, " ", B <: A, " ")
    check_intersection(A, B, others)
end

call_type(f, call) = Tuple{Core.Typeof(f),Any[Core.Typeof(x) for x in call]...}

function answer(f, signatures::Vector, calls::Vector)
    for call in calls
        result = try f(call...) catch e; e isa MethodError ? "-" : rethrow() end
        print(replace(result, " " => ""), " ")
    end
    check_intersection(signatures[1], signatures[2], Any[call_type(f, call) for call in calls])
end

# The relations between types that an answer rests on.
facts(A::Type, B::Type, others...) = Any[(<:, A, B), (<:, B, A)]

function facts(f, signatures::Vector, calls::Vector)
    calls = Any[call_type(f, call) for call in calls]
    fitting = Any[S for S in signatures if any(call -> call <: S, calls)]
    return Any[[(<:, call, S) for call in calls for S in signatures];
               [(r, A, B) for r in (<:, Base.morespecific) for A in fitting for B in fitting]]
end

holds((relation, A, B)) = relation(A, B)
list_facts(case...) = join(stdout, Any[holds(fact) for fact in facts(case...)], " ")
