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
    "using Distributed; addprocs(2)" => "several processes",
    "using LinearAlgebra: bunchkaufman" => "linear algebra",
    "Core.Intrinsics.llvmcall(\"\", Int, Tuple{})" => "llvmcall",
]
    text = message(code)
    @test contains(text, feature)
    @test contains(text, "is outside the subset of Julia that Vitro runs")
end

@testset "using $name" for name in ["Plots"]
    @test contains(message("using $name"), "Package $name not found")
end
