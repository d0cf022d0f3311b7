# More of Julia's undocumented names, as packages for JSON, dates, units and random numbers use them.
using Dates, LinearAlgebra, Printf, Random, Serialization
using Base.Checked
using Base: Ryu, TwicePrecision
import Future

function written(write!, arguments...)
    bytes = zeros(UInt8, 400)
    return String(bytes[2:write!(bytes, 2, arguments...)-1])
end
for x in (1.0, -2.5f0, 1.5e10, 1e-7, NaN, -Inf)
    println([written(Ryu.writeshortest, x), written(Ryu.writeshortest, x, false, true, false),
             written(Ryu.writefixed, x, 0, false, false, true),
             written(Ryu.writefixed, x, 3, true, false, false, UInt8(','), true),
             written(Ryu.writeexp, x, 2), written(Ryu.writeexp, x, 0, true, false, true, 0x45)])
end
println(Ryu.writefixed(1.5, 3), " ", Ryu.writeexp(1.5, 1), " ", Ryu.neededdigits(Float32))

described(part::Dates.DatePart{C}) where {C} = (C, part.width, part.fixed)
described(delimiter::Dates.Delim) = delimiter.d
parameters(::DateFormat{S,T}) where {S,T} = (S, fieldcount(T))
form = dateformat"yyyymm, dd-u"
println(map(described, form.tokens), parameters(form), Dates.CONVERSION_SPECIFIERS['u'])
println(Dates.monthname_to_value("mARch", Dates.ENGLISH), Dates.dayabbr_to_value("x", Dates.ENGLISH))

# A range of floats that is given a unit keeps its precision.
struct Metres <: Number
    value::Float64
end
Base._range(start::Metres, ::Nothing, stop::Metres, n::Integer) = "a package's range of $n"
println(range(Metres(1), Metres(2), length = 3))
tenth = (0:0.1:1).step
println(Float64(3tenth), " ", Float64(tenth * 10 - 1) < 1e-20, " ", Float64((tenth + tenth) / 2))
println(convert(Float64, TwicePrecision(2.0)), " ", Base.unsafe_getindex(0:0.5:1, -1))

# A generator of one's own gives the floats that it gives in Julia.
mutable struct Counter <: AbstractRNG
    word::UInt64
end
Random.rng_native_52(::Counter) = UInt64
Base.rand(rng::Counter, ::Random.SamplerType{UInt64}) = rng.word = rng.word * 0x9e3779b97f4a7c15 + 1
Base.rand(rng::Counter, ::Random.SamplerType{UInt32}) = rand(rng, UInt64) % UInt32
rng = Counter(7)
println((rand(rng), rand(rng, Float32), round(randn(rng); digits = 10)))
println(rand(rng, Random.LessThan(UInt64(5), Random.Masked(UInt64(7), Random.uniform(UInt64)))))

struct Tally
    count::Int
end
function Serialization.serialize(s::AbstractSerializer, tally::Tally)
    Serialization.writetag(s.io, Serialization.OBJECT_TAG)
    serialize(s, Tally)
    serialize(s, string(tally.count))
end
Serialization.deserialize(s::AbstractSerializer, ::Type{Tally}) = Tally(parse(Int, deserialize(s)))
println(deserialize(IOBuffer(sprint(serialize, Tally(4)))))
Printf.tofloat(tally::Tally) = float(tally.count)
@printf("%.1f\n", Tally(3))

mutable struct Cell
    item::Any
end
function stored(cell::Cell)
    order = Base.isfieldatomic(Cell, 1) ? :sequentially_consistent : :not_atomic
    setfield!(cell, :item, 5, order)
    return cell.item, isdefined(cell, :item, order)
end
println([stored(Cell(0)) for _ in 1:5][end])

bytes = codeunits("name!")
println(GC.@preserve bytes ccall(:jl_symbol_n, Ref{Symbol}, (Ptr{UInt8}, Int), pointer(bytes), 4))
println(Base.@ntuple(3, i -> 2i), Base.delete((a = 1, b = 2), :a), Base.diff_names((:a, :b), (:b,)))
println(Base.index_ndims(1, CartesianIndex(1, 2), :), Base.IteratorsMD.flatten((1, CartesianIndex(2, 3))))
println(Base.hidigit.((123.4, 0.001, 0.0, 1000), 10), Base.max_values.((Int8, Union{Nothing,Bool})))
println([(Base.ismalformed(c), Base.isoverlong(c)) for c in "aé\xc0\x80\xe2\x82"])
println(checked_div(7, 2), checked_abs(-1), Base.rtoldefault(Int, Float32, 0), Future.copy!([0], [1, 2]))
println(Base.FastMath.fast_op[:+], Base.FastMath.fast_op[:cos], Docs.getdoc(Tally), Meta.parseatom("ab", 3))
println(Base.UUID((UInt64(1), UInt64(2))), LinearAlgebra.copytri!([1 2; 0 3], 'U'), lyap(2.0, 1.0))
println(Base.MPFR.DEFAULT_PRECISION[], " ", ccall(:abs, Cint, (Cint,), Base.MPFR.ROUNDING_MODE[]))
println(sort!([3, 1, 2, 0], 1, 3, MergeSort, Base.Order.Forward, Int[]))

# A macro may expand its argument, in which an outer macro has left escapes.
println(macroexpand(Main, :(f($(esc(:x))))).args[2].head)
println(ccall(:wcslen, Csize_t, (Cwstring,), "añ😀"))

# A real number that can be decomposed hashes as its equals do.
struct Tenths <: Real
    count::Int
end
Base.decompose(x::Tenths) = (x.count, -1, 5)
println([hash(Tenths(n)) == hash(x) for (n, x) in ((-3, -3 // 10), (1, 1 // 10), (0, 0), (1, 0.1))])

v = [1, 2, 3]
Base._growat!(v, 2, 2)
Base._growbeg!(v, 1)
v[[1, 3, 4]] .= 0
Base._deleteat!(v, 4, 2)
println(v, Tuple{}(), Base.CoreLogging.env_override_minlevel(:group, Main))

# A matrix whose `lu` is no `Factorization`.
struct Square <: AbstractMatrix{Float64} end
struct OwnFactors end
Base.size(::Square) = (2, 2)
Base.getindex(::Square, i::Int, j::Int) = 1.0 + (i == j)
LinearAlgebra.lu(::Square) = OwnFactors()
Base.:\(::OwnFactors, b::AbstractVector) = "solved by the package"
println(Square() \ [1.0, 2.0])

println(Base.OneTo(9)[Base.IdentityUnitRange(5:8)], Base.Slice(2:9)[Base.Slice(5:8)])
for mistake in (() -> copyto!([1], 1, (1, 2)), () -> copyto!([1], (1, 2)),
                () -> Base.OneTo(6)[Base.IdentityUnitRange(5:8)])
    println(try mistake() catch e; typeof(e) end)
end
