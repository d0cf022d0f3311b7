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

struct Rope <: AbstractString end
struct Sink <: IO end

@testset "$code" for (code, feature) in [
    "@async 1" => "concurrency",
    "Threads.@threads for i in 1:2 end" => "concurrency",
    "`ls`" => "running a command",
    "Float16(1)" => "Float16",
    "using LinearAlgebra: norm" => "linear algebra",
    "[1 2; 3 4] + I" => "linear algebra",
    "[1 2; 3 4] \\ [1, 2]" => "linear systems",
    "inv([1 2; 3 4])" => "inverse of a matrix",
    "exp([1 2; 3 4])" => "exponential of a matrix",
    "var([1, 2])" => "Statistics",
<<<<<<< HEAD
    "primitive type Byte 8 end" => "primitive type",
    "jump() = @goto away" => "@goto",
    "Core.Intrinsics.llvmcall(\"\", Int, Tuple{})" => "llvmcall",
=======
    "MersenneTwister(1)" => "random generator",
    "reinterpret(UInt8, [1])" => "reinterpreting an array",
    "primitive type Triple 24 end" => "primitive type",
    "Core.Compiler" => "compiler",
    "struct Style <: Broadcast.BroadcastStyle end" => "broadcast style",
>>>>>>> c04d149 (Add @goto, @static, @deprecate and primitive types)
    "print(devnull, Rope())" => "AbstractString",
    "print(Sink(), 1)" => "IO",
    "show(devnull, \"text/html\", 1)" => "MIME type",
    "nextprod((2, 3), 7)" => "library",
]
    text = message(code)
    @test contains(text, feature)
    @test contains(text, "is outside the subset of Julia that Vitro runs")
end

@testset "using $name" for name in ["Dates", "Statistics", "Plots"]
    @test contains(message("using $name"), "Package $name not found")
end
