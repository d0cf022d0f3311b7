# The advice that follows an error's first line. It is Vitro's own, so Julia cannot supply it.
using Test

function message(f)
    try
        f()
    catch e
        return invokelatest(sprint, showerror, e)
    end
    error("nothing was thrown")
end

total_price = 1
scale(x; by = 2) = x * by

@testset "undefined names" begin
    @test endswith(message(() -> total_prise), "Did you mean `total_price`?")
    @test endswith(message(() -> pritnln(1)), "Did you mean `println`?")
    @test endswith(message(() -> True), "Did you mean `true`?")
    @test endswith(message(() -> shuffle([1])), "It comes with `using Random`.")
    @test contains(message(() -> eval(:(@printf "a"))), "It comes with `using Printf`.")
    @test contains(message(() -> mean([1])), "It comes with `using Statistics`.")
    @test endswith(message(() -> totalPrice), "Did you mean `total_price`?")
    @test !contains(message(() -> cuont), "Cuint")
    @test message(() -> qzqzqz) == "UndefVarError: `qzqzqz` not defined in `Main`"
end

@testset "failed calls" begin
    @test contains(message(() -> "a" + "b"), "Strings are joined with `*`.")
    @test contains(message(() -> [1] - 1), "write `.-`.")
    @test contains(message(() -> [1](1)), "Use square brackets")
    @test contains(message(() -> scale(1; to = 2)), "does not take all of these keywords")
    @test contains(message(() -> scale(1, 2)), r"Closest candidates are:\n  scale\(x.*hints.jl:14")
    @test !contains(message(() -> zero(Any)), "is newer")
    @test contains(message(() -> (eval(:(scale() = 0)); scale())), "is newer than the code")
end

@testset "syntax: $code" for (code, advice) in [
    "2 ** 3" => "write `x^y`",
    "a and b" => "write `&&`",
    "if a = 1 end" => "to compare, write `==`",
    "if a; else if b; end" => "write `elseif`",
    "'ab'" => "a string takes double quotes",
    "x = “a”" => "a curly quote",
    "3 – 1" => "a dash",
]
    @test contains(message(() -> Meta.parse(code)), advice)
end
