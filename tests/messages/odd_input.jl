# Input that no ordinary program gives must still get a whole and accurate error.
using Test

@testset "a hygienic scope needs a module" begin
    @test_throws TypeError eval(Expr(Symbol("hygienic-scope"), :x, 1.5))
    @test eval(Expr(Symbol("hygienic-scope"), :sin, Base)) === sin
end

@testset "a NUL does not cut a file's name short" begin
    path = joinpath(mktempdir(), "one.jl")
    write(path, "1")
    @test include(path) == 1
    @test_throws ArgumentError include(path * "\0.old")
end

@testset "a long message keeps its end" begin
    keyword = Expr(:kw, Symbol("é"^700), 1)
    @test_throws "\" is repeated around" eval(Expr(:call, :f, keyword, keyword))
end

@testset "an array named end is only undefined" begin
    @test_throws UndefVarError eval(Expr(:ref, :end, :end))
end
