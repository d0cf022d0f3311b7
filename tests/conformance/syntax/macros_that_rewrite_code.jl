# Macros of the kinds that programs define, built on the library's own.
using Test
macro memoize(definition)
    call, body = definition.args
    cache = gensym(:cache)
    key = Expr(:tuple, call.args[2:end]...)
    esc(quote
        const $cache = Dict{Any,Any}()
        $call = get!(() -> $body, $cache, $key)
    end)
end
@memoize function fib(n)
    n < 2 ? n : fib(n - 1) + fib(n - 2)
end
macro forward(type, field, names...)
    methods = [:(Base.$name(x::$(esc(type))) = $name(x.$field)) for name in names]
    Expr(:block, methods...)
end
struct Bag
    items::Vector{Int}
end
@forward Bag items length sum
for name in (:first, :last)
    @eval Base.$name(b::Bag) = $name(b.items)
end
macro positive(ex)
    :(@assert $(esc(ex)) > 0 $("not positive: $ex"))
end
macro timed_twice(ex)
    :((@elapsed($(esc(ex))) + @elapsed($(esc(ex)))) >= 0)
end
macro check_equal(a, b)
    :(@test $(esc(a)) == $(esc(b)))
end
derive(x::Symbol, v) = Int(x == v)
derive(::Number, v) = 0
function derive(ex::Expr, v)
    op, a, b = ex.args
    op == :* ? :($(derive(a, v)) * $b + $a * $(derive(b, v))) : :($op($(derive(a, v)), $(derive(b, v))))
end
function main(n)
    bag = Bag([1, 2, 3])
    println(fib(60), " ", length(bag), " ", sum(bag), " ", first(bag), " ", last(bag))
    println(try @positive n - 5 catch e; e.msg end, " ", @timed_twice(n += 1), " ", n)
    println(@check_equal(n, 5), " ", derive(:(x * x - 3x), :x))
    set, sets, problem = 1, 2, 3
    redirect_stdout(devnull) do
        @testset "names" begin
            @test (set, sets, problem) == (1, 2, 3)
            @testset "$a" for (a, b) in [(1, 2)], c in (b,)
                @test c == sets
            end
        end
    end
    @something(findfirst(>(5), bag.items), return "nothing found")
end
println(main(3))
redirect_stdout(devnull) do
    @eval @testset "definitions" begin
        @eval late() = 1
        @test late() == 1
        square(x) = x^2
        @test square(3) == 9
        @test_throws UndefVarError no_such_name
        @test_throws MethodError square("a", 1)
        @test_throws ["a", "b"] error("a b")
        @test_throws ArgumentError("why") throw(ArgumentError("why"))
        @test [1.0] ≈ [1.0] && true
        @test !(1 ≈ 2)
        @test !isapprox(1, 2, atol = 0.1)
        @test 1 in 1:3
        @test Int <: Real <: Any
        @test (y = 2) == 2
        @test sum([1, 2][1:end]) == 3
        @test 1 ≈ 1.1 atol = 0.2 broken = false
    end
end
@enum Fruit apple pear
"Documented."
@kwdef struct Basket
    fruit::Fruit = pear
end
println(Basket(), " ", @isdefined(square))
