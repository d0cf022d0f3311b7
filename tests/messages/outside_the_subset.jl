# A program that reaches outside the subset is told which feature it lacks.
using Test

function message(code)
    try
        Core.eval(Main, Meta.parse(code))
    catch e
        return invokelatest(sprint, showerror, e)
    end
    return "nothing was thrown"
end

@testset "$code" for (code, feature) in [
    "@distributed for i in 1:2 end" => "several processes",
    "using LinearAlgebra: norm" => "linear algebra",
    "[1 2; 3 4] + I" => "linear algebra",
    "[1 2; 3 4] \\ [1, 2]" => "linear systems",
    "inv([1 2; 3 4])" => "inverse of a matrix",
    "exp([1 2; 3 4])" => "exponential of a matrix",
    "primitive type Triple 24 end" => "primitive type",
    "Core.Intrinsics.llvmcall(\"\", Int, Tuple{})" => "llvmcall",
]
    text = message(code)
    @test contains(text, feature)
    @test contains(text, "is outside the subset of Julia that Vitro runs")
end

@testset "using $name" for name in ["Plots"]
    @test contains(message("using $name"), "Package $name not found")
end
