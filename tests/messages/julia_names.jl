# Each name that Julia exports, and each of its standard modules, either works or is said to be
# absent. This program, run by Julia 1.12, wrote the list:
#
#     using InteractiveUtils
#     for m in (Base, InteractiveUtils), n in names(m)
#         Base.isexported(m, n) && println("name ", n)
#     end
#     foreach(n -> println("module ", n), readdir(Sys.STDLIB))
using Test

listed(kind) = [Symbol(split(line)[2]) for line in eachline(joinpath(@__DIR__, "julia_names.txt"))
                if startswith(line, kind)]

# The message of the error that the code gives in a new module, or `nothing`.
function message(code)
    try
        Core.eval(Module(), code)
        return nothing
    catch e
        return sprint(showerror, e)
    end
end

is_explained(text) = contains(text, r"is outside the subset of Julia|comes with `using")
loading(name) = message(Expr(:using, Expr(:., name)))

@testset "exported names" begin
    @test length(listed("name")) > 1100
    lacking = filter(name -> !isdefined(Module(), name), listed("name"))
    @test length(lacking) < 100
    @test filter(name -> !is_explained(message(name)), lacking) == []
end

@testset "standard modules" begin
    lacking = filter(name -> loading(name) !== nothing, listed("module"))
    @test :Pkg in lacking && !(:Dates in lacking)
    @test filter(name -> !is_explained(loading(name)), lacking) == []
end

@testset "nothing that exists is said to be absent" begin
    everything = Module()
    for name in listed("module")
        loading(name) === nothing && Core.eval(everything, Expr(:using, Expr(:., name)))
    end
    exists(name) = invokelatest(isdefined, everything, name) || isdefined(Base, name)
    absent = [Symbol(name) for (_, names) in Base.ABSENT_FEATURES for name in split(names)]
    @test filter(exists, absent) == []
    @test allunique(absent)
end
