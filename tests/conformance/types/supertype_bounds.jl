# A supertype's bounds on its parameters also bind its subtypes.
attempt(f) = println(try f() catch e; typeof(e) end)

abstract type Shape{T<:Real} end
struct Box{T} <: Shape{T}; side::T; end
attempt(() -> Box("wide"))
attempt(() -> Box(2))
attempt(() -> Box{String})
attempt(() -> Box{3})
attempt(() -> Box{T} where {T<:AbstractString})
make(x) = Box{typeof(x)}(x)
foreach(x -> attempt(() -> make(x)), (1.5, "s", :a))

# Through another declaration, inside a parameter, and with other parameters left open.
abstract type Polygon{T} <: Shape{T} end
struct Square{T,U} <: Polygon{T} end
attempt(() -> Square{String,Int})
attempt(() -> Square{String})
attempt(() -> Square{Int,String})
abstract type Holder{T} end
struct Boxes{T} <: Holder{Vector{Box{T}}} end
attempt(() -> Boxes{Char})
attempt(() -> Boxes{Int})
const Flat{T} = Square{T,Nothing}
attempt(() -> Flat{Symbol})

# Lower bounds, bounds that mention a parameter, and lengths.
abstract type Above{T>:Int} end
struct Over{T} <: Above{T} end
attempt(() -> Over{Integer})
attempt(() -> Over{Bool})
abstract type Wrapper{T,A<:AbstractVector{T}} end
struct Wrapped{T,A} <: Wrapper{T,A} end
attempt(() -> Wrapped{Int,Vector{Int}})
attempt(() -> Wrapped{Int,Vector{Bool}})
struct Row{N} <: Holder{NTuple{N,Int}} end
attempt(() -> Row{2})
attempt(() -> Row{:two})

# A type may be a parameter of its own supertype.
abstract type Tree{T<:Real,Child} end
struct Node{T} <: Tree{T,Node{T}} end
attempt(() -> supertype(Node{Int}))
attempt(() -> Node{String})

# A field whose type breaks a bound, however deep inside, can hold nothing.
struct Fields{T}
    plain::Shape{T}
    inherited::Box{T}
    nested::Vector{Shape{T}}
    optional::Union{Nothing,Shape{T}}
    repeated::Tuple{Vararg{Shape{T}}}
    bounded::Vector{<:Shape{T}}
    member::Union{T,Int}
    counted::Vector{NTuple{T,Int}}
    named::NamedTuple{T,Tuple{Int}}
end
for T in (Int, String, 2, (:a,), (:a, :b))
    println(fieldtypes(Fields{T}))
end
struct Optional{T}; shape::Union{Nothing,Shape{T}}; end
attempt(() -> Optional{Int}(nothing))
println(try Optional{String}(nothing) catch; "refused" end)
