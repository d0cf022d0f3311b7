attempt(f) = println(try f() catch e; typeof(e) end)

# Modules without a declaration.
m = Module()
Core.eval(m, :(half(x) = x / 2))
println(m, " ", Core.eval(m, :(half(3))), " ", isdefined(Main, :anonymous))
println(Core.eval(Module(:Sandbox), :(struct Point end; (Sandbox, Point))))
attempt(() -> Core.eval(Module(:Bare, false), :Int))
attempt(() -> Core.eval(Module(:Bare, false), :+))
attempt(() -> Core.eval(Module(:Empty, false, false), :Int))
println(Base.eval(:(1 + 1)), " ", Base.eval(m, :(half(5))), " ", Base.eval(:(@__MODULE__)))
println(basename(Base.source_path()), " ", Base.source_dir() == @__DIR__)

# The compiler's macros have names like any others.
attempt(() -> eval(:(@propagate_inbounds early(x) = x)))
using Base: @propagate_inbounds, @pure, @__doc__, @assume_effects, @nospecialize
using Base.GC: @preserve
import Base: @inline as @eagerly
const var"@unchecked" = Base.var"@inbounds"
@propagate_inbounds head(x) = x[1]
@eagerly twice(x) = @preserve x 2 * @unchecked head(x)
println(twice([4]), " ", isdefined(Base, Symbol("@simd")))
attempt(() -> eval(:(Nowhere.@inline f() = 1)))
println(eval(Expr(:macrocall, Base.var"@something", nothing, nothing, 3)))

# Docstrings reach the definitions that a macro marks.
has_doc(docs, text) = print(occursin(text, string(docs)), " ")
macro twin(definition)
    esc(quote
        helper() = 0
        Base.@__doc__ $definition
        @__doc__ const TWIN = 2
    end)
end
"adds one"
@twin succ(x) = x + 1
has_doc(@doc(succ), "adds one"), has_doc(@doc(TWIN), "adds one"), has_doc(@doc(helper), "adds one")
"the suits"
@enum Suit hearts spades
has_doc(@doc(Suit), "the suits")
module Cards; function deal end; end
"deals a suit"
Cards.deal(::Suit) = 13
has_doc(@doc(Cards.deal), "deals a suit")
"both"
head, twice
has_doc(@doc(head), "both"), has_doc(@doc(twice), "both")
println()

# In a generator, a static parameter is a plain variable.
@generated function widest(::Type{T}) where {T}
    T === Any && (T = Float64)
    return :(zero($T), T)
end
@generated unbound(::Union{T,Nothing}) where {T} = T isa TypeVar
println(widest(Any), widest(Int), unbound(nothing), unbound(1))

function rounded(n::Int)::
        Float64
    return n ÷ 2
end
println(rounded(7))

for check in (() -> @assert(false, :a), () -> @assert(false, m), () -> @assert(false, 'c'))
    try check() catch e; println(e.msg) end
end

element(::Type{Vector{T}}) where {T} = 1
println(Core.Typeof(Vector.body), " ", applicable(element, Vector.body))
