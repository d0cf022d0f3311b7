# What the compiler makes of a call, seen through its listings.
using Test

typed(f, types) = string(only(code_typed(f, types; debuginfo = :none)).first)
result(f, types) = only(code_typed(f, types)).second
llvm(f, types) = sprint(io -> code_llvm(io, f, types; debuginfo = :none))

function dot(x, y)
    total = 0.0
    @inbounds @simd for i in 1:length(x)
        total += x[i] * y[i]
    end
    return total
end
function strict_dot(x, y)
    total = 0.0
    @inbounds for i in 1:length(x)
        total += x[i] * y[i]
    end
    return total
end
const VECTORS = (Vector{Float64}, Vector{Float64})
@test occursin(r"load <\d+ x double>", llvm(dot, VECTORS))
@test !occursin("reassoc", llvm(strict_dot, VECTORS))

# Bounds checks do not stop a stencil from being vectorized, though its arrays change places.
function smooth!(a, b, steps)
    for _ in 1:steps
        for j in 2:size(a, 2)-1, i in 2:size(a, 1)-1
            b[i, j] = a[i-1, j] + a[i+1, j] + a[i, j-1] + a[i, j+1]
        end
        a, b = b, a
    end
end
@test occursin(r"store <\d+ x double>", llvm(smooth!, (Matrix{Float64}, Matrix{Float64}, Int)))

@noinline is_text(@nospecialize(x)) = x isa String
holds_text(v) = is_text(v[1])
@test occursin("invoke is_text", typed(holds_text, (Vector{Any},)))

# Constants, recursion and small unions.
e() = exp(1.0)
@test occursin("ret double 0x4005BF0A8B145769", llvm(e, ()))
field(p) = p.second
@test result(field, (Pair{Int,String},)) == String
is_even(n) = n == 0 ? true : is_odd(n - 1)
is_odd(n) = n == 0 ? false : is_even(n - 1)
@test result(is_even, (Int,)) == Bool
halve(n) = n == 0 ? 1 : halve(n - 1) / 2
@test result(halve, (Int,)) == Union{Int,Float64}
or_zero(x) = isnothing(x) ? 0 : x + 1
first_or_zero(v) = or_zero(v[1])
@test result(first_or_zero, (Vector{Union{Nothing,Int}},)) == Int

# Each limit changes the code and not the answer.
kind(::Int) = 1
kind(::Float64) = 2
kind_of_half(n) = kind(halve(n))
small(x) = x < 0 ? -x : 2x
uses_small(x) = small(x) + 1
struct Layer{T}
    inner::T
end
wrap(x, n) = n == 0 ? 0 : wrap(Layer(x), n - 1) + 1

function with_limit(action, name, value)
    before = Vitro.limits()[name]
    Vitro.limit!(name, value)
    outcome = action()
    Vitro.limit!(name, before)
    return outcome
end

@test !occursin("call kind", typed(kind_of_half, (Int,)))
with_limit(:union_split, 1) do
    @test occursin("call kind", typed(kind_of_half, (Int,)))
    @test (@snooped kind_of_half(2)).value == 2
end
@test !occursin("small", split(typed(uses_small, (Int,)), '\n'; limit = 2)[2])
with_limit(:inline_cost, 1) do
    @test occursin("invoke small", typed(uses_small, (Int,)))
    @test (@snooped uses_small(-3)).value == 4
end
instances_of_wrap() = ((@snooped Base.invokelatest(wrap, 1, 0)); length(methodinstances(wrap)))
@test with_limit(instances_of_wrap, :type_growth, 2) < with_limit(instances_of_wrap, :type_growth, 9)
@test result(wrap, (Int, Int)) == Int
@test (@snooped wrap(1, 20)).value == 20
@test_throws ArgumentError Vitro.limit!(:no_such_limit, 1)

# A hot loop moves to compiled code in the middle of its only call.
function once(n)
    total = 0
    try
        for i in 1:n
            total += i
            i == n - 1 && error("nearly done")
        end
    catch
        total = -total
    end
    return total
end
record = @snooped compile=:auto once(1_000_000)
@test record.value == -sum(1:999_999)
@test record.counts.compiled >= 1
@test only(methodinstances(once)).state == :interpreted
@test (@snooped compile=:min once(100_000)).counts.compiled == 0

# A pipe that is full lets other tasks run, which is no reason to infer the scheduler.
Vitro.reset!()
greet(io) = println(io, 1)
record = open(io -> (@snooped Base.invokelatest(greet, io)), tempname(), "w")
@test !any(method -> occursin("tasks/", String(method.file)), record.methods)
@test any(method -> occursin("io/pipe.jl", String(method.file)), record.methods)
