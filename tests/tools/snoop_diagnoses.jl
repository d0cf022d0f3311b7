# Each diagnosis has a program that provokes it, and a similar one that does not.
using Test

kinds(record) = Symbol[diagnosis.kind for diagnosis in record.diagnoses]
line_of(f) = first(methods(f)).line

function diagnosed(record, kind, line, words)
    diagnosis = only(filter(found -> found.kind === kind, record.diagnoses))
    @test (diagnosis.file, diagnosis.line) == (first(methods(diagnosed)).file, line)
    @test occursin(words, diagnosis.message)
    @test occursin("snoop_diagnoses.jl:$line: ", sprint(show, record))
end

add_one(t) = map(x -> x + 1, t)

@testset "a long tuple unrolled" begin
    long = ntuple(identity, 48)
    usual = Vitro.limits().tuple_unroll
    @test isempty(kinds(@snooped add_one(long)))
    Vitro.limit!(:tuple_unroll, nothing)
    diagnosed((@snooped add_one(long)), :unrolled_tuple, line_of(add_one), "48 elements")
    @test isempty(kinds(@snooped add_one((1, 2, 3))))
    Vitro.limit!(:tuple_unroll, usual)
end

specialized(x) = 1
unspecialized(@nospecialize(x)) = 1

@testset "one method specialized very many times" begin
    values = Any[Val(i) for i in 1:40]
    record = @snooped foreach(specialized, values)
    diagnosed(record, :many_instances, line_of(specialized), "40 times")
    @test isempty(kinds(@snooped foreach(unspecialized, values)))
end

nest(x, n) = n == 0 ? 0 : nest((x,), n - 1)
descend(x, n) = n == 0 ? 0 : descend(x, n - 1)

@testset "a type growing through recursion" begin
    diagnosed((@snooped nest(1, 2)), :type_growth, line_of(nest), "nest(")
    @test isempty(kinds(@snooped descend(1, 2)))
end

const TABLE = collect(1:2000)
@eval written(i) = $(Expr(:vect, TABLE...))[i]
@eval nested(i) = $(Expr(:vect, (Expr(:tuple, 1:20...) for _ in 1:60)...))[i]
referred(i) = TABLE[i]

@testset "a large literal" begin
    diagnosed((@snooped written(7)), :large_literal, line_of(written), "2000 elements")
    @test :large_literal in kinds(@snooped nested(7))
    @test isempty(kinds(@snooped referred(7)))
end

function add_up(items)
    total = 0
    for item in items
        total += item
    end
    return total
end

@testset "a dynamic call in a hot loop" begin
    typed, untyped = collect(1:5000), collect(Any, 1:5000)
    diagnosed((@snooped add_up(untyped)), :dynamic_in_loop, line_of(add_up) + 2, "5000 times")
    @test isempty(kinds(@snooped add_up(typed)))
    Vitro.reset!()
    @test isempty(kinds(@snooped add_up(Any[1, 2, 3])))
end

setting() = 0
use_setting() = setting() + 1
const REDEFINITION_LINE = @__LINE__() + 3
redefine(times) = for i in 1:times
    invokelatest(use_setting)
    @eval setting() = $i
end

@testset "repeated invalidation" begin
    diagnosed((@snooped redefine(4)), :repeated_invalidation, REDEFINITION_LINE, "4 times")
    @test isempty(kinds(@snooped redefine(1)))
end
