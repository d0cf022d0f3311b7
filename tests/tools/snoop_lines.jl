# What the samples of a run add up to.
include("support/helpers.jl")
using Profile

line_of(f) = first(methods(f)).line
row_at(lines, line) = only(filter(cost -> cost.line == line, lines))

# The same work, seven parts on one line and three on the next.
function planted(n)
    x = 1
    for _ in 1:n
        for _ in 1:700; x = (x * 6364136223846793005 + 1) ⊻ (x >> 29); end  # most
        for _ in 1:300; x = (x * 6364136223846793005 + 1) ⊻ (x >> 29); end
    end
    return x
end

@testset "time, in mode $mode" for (mode, n, tier) in ((:min, 10_000, :interpreted),
                                                       (:yes, 300_000, :optimized))
    Vitro.reset!()
    record = @snooped compile=mode planted(n)
    @test sum(record.tiers) ≈ record.phases.run
    @test record.tiers[tier] > 0.8 * record.phases.run
    @test record.lines[1].line == line_of(planted) + 3 && endswith(record.lines[1].code, "# most")
    @test 0.6 < record.lines[1].seconds / record.phases.run < 0.8
    @test issorted([cost.seconds for cost in record.lines]; rev = true)
end

@testset "time, in quick code" begin
    # Past this limit a function starts as quick code, and in mode min it stays so.
    usual = Vitro.limits().function_size
    Vitro.limit!(:function_size, 0)
    @snooped planted(0)
    record = @snooped compile=:min planted(300_000)
    Vitro.limit!(:function_size, usual)
    @test record.tiers.quick > 0.8 * record.phases.run
    @test 0.6 < row_at(record.lines, line_of(planted) + 3).seconds / record.phases.run < 0.8
end

mutable struct Cell
    value::Int
end
const KEPT = Ref{Any}()
@noinline keep(x) = KEPT[] = x
function allocating(n)
    for i in 1:n
        keep(Cell(i))
        keep(Vector{Float64}(undef, 500))
        keep(Vector{Float64}(undef, 10_000))
    end
end

@testset "bytes, of $n trips" for n in (500, 20_000)
    allocating(1)
    lines = (@snooped allocating(n)).lines
    @test row_at(lines, line_of(allocating) + 3).bytes ≈ 4000n rtol = 0.1
    @test row_at(lines, line_of(allocating) + 4).bytes ≈ 80_000n rtol = 0.1
end

function two_cells(n)
    for i in 1:n
        keep(Cell(i))
        keep(Cell(-i)); keep(Cell(i + 1)); keep(Cell(i + 2))
    end
end

@testset "bytes of one size, from $n trips of two lines" for n in (100, 10_000, 1_000_000)
    lines = (@snooped two_cells(n)).lines
    @test row_at(lines, line_of(two_cells) + 3).bytes ≈ 48n rtol = 0.1
end

in_library(v) = sort(v)
dispatching(v) = sum(v)
waiting() = ccall(:usleep, Cint, (Cuint,), 30_000)

@testset "through the library, and into C" begin
    record = @snooped in_library(rand(300_000))
    @test record.lines[1].line == line_of(in_library)
    record = @snooped dispatching(collect(Any, 1:300_000))
    @test row_at(record.lines, line_of(dispatching)).dynamic_calls ≈ 300_000 rtol = 0.05
    @test record.tiers.dispatch > 0 && record.diagnoses[1].cause === :abstract_element
    for mode in (:min, :yes)
        record = @snooped compile=mode waiting()
        @test record.value == 0 && record.wall >= 0.03
        @test record.lines[1].line == line_of(waiting) && record.tiers.c > 0.8 * record.phases.run
    end
end

abstract type Shape end
for k in 1:5
    name = Symbol(:Shape, k)
    @eval (struct $name <: Shape end; sides(::$name) = $k)
end
all_sides(shapes) = sum(sides, shapes)
const Five = Union{Int8,Int16,Int32,Int64,Float32}
all_floats(v) = sum(x -> Float64(x), v)
all_sums(rows) = sum(row -> sum(row), rows)

@testset "a limit that costs time" begin
    blames(record, limit) = occursin("limit $limit", record.diagnoses[1].message)
    shapes = repeat([T() for T in subtypes(Shape)], 5000)
    @test occursin("more than 4 methods", (@snooped all_sides(shapes)).diagnoses[1].message)
    @test blames((@snooped all_floats(repeat(Five[Int8(1), 2, 3f0], 10_000))), :union_split)
    mixed = ntuple(i -> isodd(i) ? i : 0.5, 40)
    @test blames((@snooped all_sums(fill(mixed, 1000))), :tuple_unroll)
end

@testset "Profile" begin
    @test occursin("empty", printed(Profile.print))
    @test (@profile planted(200_000)) == planted(200_000)
    @test occursin(r"Lines of snoop_lines.jl.*\n.* \d+  for _ in 1:700", printed(Profile.print))
    Profile.clear()
    @test isempty(Profile.fetch())
end
