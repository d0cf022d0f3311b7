# Functions made from functions. Each is a struct that names what it wraps in its type, so a call
# through it inlines as a closure would. A wrapped constructor is held as `Type{T}` for that reason.

export |>, ∘, ComposedFunction, Returns, splat

"`x |> f` is `f(x)`."
|>(x, f) = f(x)

"The function `outer ∘ inner`."
struct ComposedFunction{O,I} <: Function
    outer::O
    inner::I
    ComposedFunction(outer, inner) = new{Typeof(outer),Typeof(inner)}(outer, inner)
end

(c::ComposedFunction)(args::Vararg{Any,N}; keywords...) where {N} =
    c.outer(c.inner(args...; keywords...))

"`f ∘ g` is the function that calls `g`, and then `f` on the result."
∘(f) = f
∘(f, g) = ComposedFunction(f, g)
∘(f, g, more...) = fold_tuple(identity, ∘, f ∘ g, more)

!(f::Function) = ComposedFunction(!, f)
!(f::ComposedFunction{typeof(!)}) = f.inner

function show(io::IO, c::ComposedFunction)
    if c.outer === (!)
        print(io, "!")
    else
        c.outer isa ComposedFunction ? show(io, c.outer) : show_operand(io, c.outer)
        print(io, " ∘ ")
    end
    show_operand(io, c.inner)
end

print(io::IO, c::ComposedFunction) = show(io, c)
show(io::IO, ::PlainText, f::Union{ComposedFunction,Splat,Returns}) = show(io, f)

# Shows `x` as an operand of an infix operator: in parentheses, if it is an operator or composed.
function show_operand(io::IO, x)
    needs_parentheses = x isa ComposedFunction || (x isa Function && is_named_operator(x))
    needs_parentheses && print(io, "(")
    show(io, x)
    needs_parentheses && print(io, ")")
    return nothing
end

is_named_operator(f::Function) = isoperator(nameof(f))

"`Fix{N}(f, x)` is `f` with `x` as its argument number `N`."
abstract type Fix{N,F,T} <: Function end

Fix{N}(f, x) where {N} = !(N isa Int && N >= 1) ?
    throw(ArgumentError("expected `N` in `Fix{N}` to be a positive `Int`, but got $N")) :
    N == 1 ? Fix1(f, x) : N == 2 ? Fix2(f, x) : FixLater{N,Typeof(f),dispatch_type(x)}(f, x)

struct FixLater{N,F,T} <: Fix{N,F,T}
    f::F
    x::T
end

function (fixed::FixLater{N})(args::Vararg{Any,M}; keywords...) where {N,M}
    M >= N - 1 || throw(ArgumentError("expected at least $(N - 1) arguments to `Fix{$N}`"))
    all_args = ntuple(i -> i == N ? fixed.x : args[i < N ? i : i - 1], Val(M + 1))
    return fixed.f(all_args...; keywords...)
end

"`Fix1(f, x)` is the function `y -> f(x, y)`."
struct Fix1{F,T} <: Fix{1,F,T}
    f::F
    x::T
    Fix1(f, x) = new{Typeof(f),dispatch_type(x)}(f, x)
end

(fixed::Fix1)(y) = fixed.f(fixed.x, y)
(fixed::Fix1)(args...; keywords...) = fixed.f(fixed.x, args...; keywords...)

"`Fix2(f, x)` is the function `y -> f(y, x)`."
struct Fix2{F,T} <: Fix{2,F,T}
    f::F
    x::T
    Fix2(f, x) = new{Typeof(f),dispatch_type(x)}(f, x)
end

(fixed::Fix2)(y) = fixed.f(y, fixed.x)
(fixed::Fix2)(y, args...; keywords...) = fixed.f(y, fixed.x, args...; keywords...)

"`Returns(value)` is a function that ignores its arguments and returns `value`."
struct Returns{V} <: Function
    value::V
    Returns(value) = new{dispatch_type(value)}(value)
end

(r::Returns)(args...; keywords...) = r.value

struct Splat{F} <: Function
    f::F
    Splat(f) = new{Typeof(f)}(f)
end

(s::Splat)(args) = s.f(args...)

"`splat(f)` is the function `args -> f(args...)`."
splat(f) = Splat(f)

show(io::IO, s::Splat) = show_call(io, "splat", (s.f,))
print(io::IO, s::Splat) = show(io, s)

# Shows a lazy wrapper as the call that makes it.
function show_call(io::IO, name::String, args::Tuple)
    print(io, name, "(")
    for i in 1:nfields(args)
        i > 1 && print(io, ", ")
        show(io, args[i])
    end
    print(io, ")")
end

# The postfix operator, as a value.
const var"'" = adjoint
export var"'"
