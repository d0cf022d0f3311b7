# Fields and elements whose type is a union of plain types hold the value itself, and a tag.
struct Point
    x::Int32
    y::Float64
end
struct Red end
struct Green end
struct Reading
    value::Union{Missing,Float64,Int8}
    sensor::Int8
    place::Union{Nothing,Point}
end
mutable struct Cell
    colour::Union{Red,Green}
    best::Union{Nothing,Int}
    flag::Union{Bool,Char}
    Cell() = new()
end
println((sizeof(Reading), sizeof(Cell), isbitstype(Reading), sizeof([1, nothing, 3])))

readings = [Reading(missing, 1, nothing), Reading(2.5, 2, Point(1, 2)), Reading(3 % Int8, 3, nothing)]
foreach(println, readings)
same(a, b) = (a === b, hash(a) == hash(b))
println(same(readings[2], Reading(2.5, 2, Point(1, 2))), same(readings[1], readings[3]))
println(same(Reading(0.0, 0, nothing), Reading(Int8(0), 0, nothing))[1])

function churn(cell, n)
    for i in 1:n
        cell.colour = cell.colour isa Red ? Green() : Red()
        cell.best = i % 3 == 0 ? nothing : something(cell.best, 1000) + i
        cell.flag = isodd(i) ? 'a' + i : i % 4 == 0
    end
    return cell
end
println(isdefined(Cell(), :best))
cell = Cell()
cell.colour, cell.best, cell.flag = Red(), nothing, true
println(churn(cell, 10), " ", churn(deepcopy(cell), 3))

function bump!(v)
    for i in eachindex(v)
        x = v[i]
        v[i] = x === nothing ? i : x isa Int ? x / 2 : nothing
    end
    return v
end
v = Vector{Union{Nothing,Int,Float64}}(undef, 500)
println(all(isnothing, v), " ", isassigned(v, 2))
v[2], v[3] = 7, 0.5
println(bump!(v)[1:5], bump!(v)[1:5])
println(pushfirst!(deleteat!(push!(v[1:4], 9), 2), nothing), reverse(v[1:3]))

# However a union is spelled, its members have the same tags.
const Ab = Union{Val{1},Val{2},Int}
const Ba = Union{Int,Val{2},Val{1}}
struct HoldsBa
    x::Ba
end
copy_across(v) = [HoldsBa(x).x for x in v]
foreach(println, copy_across(Ab[Val(1), 5, Val(2)]))
pairs_or_not = Union{Tuple{Int},Tuple{Float64}}[(1,), (2.0,)]
println(collect(pairs_or_not) == Tuple{Union{Int,Float64}}[(1,), (2.0,)])

# More members than registers are given for, and a member too long for them.
const Many = Union{Nothing,Bool,Char,Int8,Int16,Int32,Int64,UInt8,Float32,Float64}
rotated(v) = (w = similar(v); foreach(i -> w[i] = v[mod1(i + 1, end)], eachindex(v)); w)
foreach(x -> print(repr(x), " "), rotated(Many[nothing, true, 'c', 0x01, 2.0f0, 3]))
println(map(x -> x === nothing ? 0 : sum(x), rotated([nothing, ntuple(identity, 40), nothing])))

row = @NamedTuple{a::Union{Nothing,Int}, b::Int8}((5, 1))
table = Dict{Union{Nothing,Int},Union{Missing,Float64}}(nothing => 1.0, 2 => missing)
println(row.a, " ", Tuple(row), " ", table[nothing], " ", table[2])

# A field that `new` leaves out is defined, however compiled code holds it.
struct Unfinished{T}
    id::Int
    rest::T
    Unfinished{T}(id) where {T} = new(id)
end
unfinished(::Type{T}) where {T} = Any[Unfinished{T}(7)]
for T in (Many, Union{NTuple{40,Int},NTuple{41,Int}}, NTuple{40,Int})
    made = unfinished(T)[1]
    println(made.id, " ", made.rest isa T)
end

println(sizeof(Vector{Union{NTuple{3,UInt8},Int16}}(undef, 4)))
to, from = Union{Nothing,Int}[1, 2, 3, 4], Union{Nothing,Int}[5, 6, 7, 8]
GC.@preserve to from unsafe_copyto!(pointer(to), pointer(from), 4)
println(to)
