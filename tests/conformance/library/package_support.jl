# Submodules of Base, and modules from macros, as packages use them.
using Base.Cartesian
using UUIDs

@generated function total(a::Array{T,N}) where {T,N}
    quote
        sum, rows = zero(T), 0
        @nloops $N i a d -> (j_d = min(i_d, 2)) d -> (rows += d == 2 ? 1 : 0) begin
            sum += @nref $N a j
        end
        return sum, rows
    end
end
println(total([1 2 3; 4 5 6]))

function templates(v)
    @nextract 3 x v
    @nextract 2 y d -> v[2d-1]
    @nexprs 2 d -> (z_d = d > 1 ? x_{d + 1} : y_d)
    first_large = @nif 3 d -> (x_d > 5) d -> d d -> "last"
    return @ntuple(2, z), @ncall(3, max, 0, x), @nall(3, d -> x_d > 0), @nany(2, d -> y_d > 8),
           first_large, @ncallkw(2, range, (length = 3,), y)
end
println(templates([4, 6, 8]))

# The body of a module from a macro sees the macro's module, but for what it defines or escapes.
module Maker
abstract type Flag{T} <: Enum{T} end
offset() = 10
macro flags(name, member)
    body = quote
        primitive type Kind <: Flag{UInt8} 8 end
        const start = offset()
        $(esc(:next))() = start + 1
        const $(esc(member)) = Base.bitcast($(esc(:Kind)), 0x01)
        Base.Enums.namemap(::Type{$(esc(:Kind))}) = Dict(0x01 => $(QuoteNode(member)))
        Base.instances(::Type{$(esc(:Kind))}) = ($(esc(member)),)
    end
    return Expr(:toplevel, Expr(:module, false, esc(name), body))
end
end
Maker.@flags Door ajar
println(Door.next(), " ", Door.ajar, " ", Base.Enums.basetype(Door.Kind))

struct Stubborn end
Base.Experimental.@optlevel 1
Base.Experimental.register_error_hint(MethodError) do io, problem, types, keywords
    problem.f === abs && print(io, "\nHint for ", types[1])
end
println(occursin("Hint for Stubborn", try abs(Stubborn()) catch e sprint(showerror, e) end))

"Two words."
function documented end
binding = Docs.Binding(Main, :documented)
println(Docs.resolve(binding), " ", only(values(Docs.meta(Main)[binding].docs)).text[1])

id = UUID("7876AF07-990d-54b4-ab0e-23690620f79a")
println(id, " ", uuid_version(id), " ", uuid_version(uuid4()), " ", tryparse(UUID, "7876"))
println(Base.FastMath.mul_fast(2, 3.5), " ", Base.decompose(-0.75), Base.decompose(5.0f-45), " ",
        Base.OrderStyle(Int), " ", Base.significand_bits(Float32), " ", Base.Math.clamp(5, 1, 2))
println(Base.rdims(Val(2), axes(ones(2, 3, 4))), Base.index_dimsum(1, 1:2), " ",
        Base.typed_hvncat(Int, (2, 2, 1), true, 1, 2, 3, 4), " ", Broadcast._bcs1(1:1, 1:3))

# A module's docstring interpolates the module's own names.
"Has $(count) parts."
module Described
const count = 3
struct Table <: AbstractDict{Int,Int} end
Base.length(::Table) = 1
Base.iterate(::Table, done = false) = done ? nothing : (1 => 2, true)
end
println(Described.Table())

path = tempname()
write(path, "1 + 2\nbasename(Base.source_path()) == basename(path)")
println(include(code -> :(push!($(Any[]), $code)), path))
println(Meta.parseall("a\n\nb + 1"; filename = "f.jl").args)
println([Meta.parseatom(text, 2) for text in ("-ab1+c", "-(a + b)c", "-1 ", "-\"x y\" z")])

general(x) = 1
println(which(general, Tuple{Int}) === which(general, Tuple{Any}), " ",
        IndexStyle([1], 1:2), " ", IndexStyle([1 2], view([1 2; 3 4], [1], :)))

# An array whose own `checkbounds` lets any index through, and an index that can only be iterated.
struct Ring <: AbstractVector{Int} end
Base.size(::Ring) = (3,)
Base.getindex(::Ring, i::Int) = mod1(i, 3)
Base.checkbounds(::Ring, _...) = nothing
struct Odds <: AbstractVector{Int} end
Base.size(::Odds) = (2,)
Base.checkindex(::Type{Bool}, axis::AbstractUnitRange, ::Odds) = 3 in axis
Base.checkbounds(::Type{Bool}, a::Vector{Char}, ::Odds) = length(a) >= 3
Base.ensure_indexable(::Tuple{Odds}) = ([1, 3],)
Base.iterate(::Odds, i = 1) = i > 3 ? nothing : (i, i + 2)
println(Ring()[5, 1], " ", ['a', 'b', 'c'][Odds()])

struct Secret
    word::String
end
Base._show_default(io::IO, ::Secret) = print(io, "Secret(...)")
println([Secret("a")], " ", Base.escape_raw_string("a\"b\\"), " ", Base.Math.@horner(2, 1, 0, 3), " ",
        match(r"b", "abb", 1, Base.PCRE.ANCHORED), " ", Base.mapreduce_impl(abs, +, [-1, -2, -3], 2, 3))

# A type that is defined in a local scope is global, and so are its constructors.
let
    struct Tagged{T}
        x::T
        Tagged{T}(x) where {T} = new(x)
    end
    Tagged(x) = Tagged{Float64}(x)
    println(Tagged(1))
end
rank(::AbstractArray{_,N}) where {N,_} = N
println(rank([1 2]), " ", unsafe_copyto!([0, 0, 0], 2, [7, 8], 1, 2), " ", get(2.5, (1, 1), 0), " ",
        Broadcast.eltypes(([1], 2.0)), " ", Base.IteratorsMD.split((1, 2, 3), Val(2)))

# A macro defines a method through another that escapes only the function's name.
module Listing
import Base: +
struct Item end
macro define(f)
    :($(esc(f))(::Item) = "item")
end
macro define_all()
    Expr(:block, :(@define +), :(@define own))
end
@define_all
end
println(+Listing.Item(), " ", Listing.own(Listing.Item()), " ", SubArray([4, 5, 6], (2:3,)))
foreach(code -> println(Meta.parse(code).args[2].value), ("a.?", "a.[1, 2]", "a.{T}"))

# Two ranks of one broadcast style give the higher.
struct Ranked{N} <: Broadcast.AbstractArrayStyle{N} end
Ranked{M}(::Val{N}) where {M,N} = Ranked{N}()
println(Broadcast.result_style(Ranked{1}(), Ranked{3}()), Broadcast.result_style(Ranked{2}(), Ranked{0}()))

# An intersection keeps a bound that depends on another parameter.
struct Sized{S,T,N,D<:AbstractArray{T,N}} <: AbstractArray{T,N} end
println(typeintersect(Sized{3}, AbstractArray{Int}) == Sized{3,Int}, " ", Base.index_dimsum(:, 1))
