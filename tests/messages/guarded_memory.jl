# Library values that hold raw memory refuse whatever would make them reach outside it.
using Printf, Test

# An integer that gives the next of `answers` each time it is converted, and passes every check.
struct Fickle <: Integer
    answers::Vector{Int}
end
Base.Int(n::Fickle) = popfirst!(n.answers)
Base.:>=(::Fickle, ::Int) = true

@testset "fields that say where memory is cannot be set" begin
    file = open(tempname(), "w")
    for (x, name, value) in [(IOBuffer(), :size, 10^9), (IOBuffer(), :position, -1),
                             (file, :file, Ptr{Nothing}(8)), (big(1), :words, ""),
                             (r"a", :compiled, C_NULL)]
        @test_throws ErrorException setproperty!(x, name, value)
    end
    close(file)
end

@testset "a copied stream does not close its file twice" begin
    file = open(tempname(), "w")
    twin = deepcopy(file)
    close(file)
    close(twin)
    @test_throws SystemError write(twin, "a")
end

@testset "an argument is converted once, and then checked" begin
    @test codeunit("a", Fickle([1, 10^12])) == 0x61
    @test_throws ArgumentError truncate(IOBuffer(), Fickle([-10^5]))
    @test string(big(15); base = Fickle([10, 1])) == "15"
end

@testset "made-up states and sizes" begin
    @test_throws BoundsError iterate(eachsplit("a b"), (1, 10^9, 1))
    @test_throws BoundsError iterate(eachsplit("a b"), (-10^9, 1, 1))
    @test_throws OutOfMemoryError @sprintf("%*d", typemax(Int), 1)
    @test_throws ArgumentError precompile(Union{})
end

@testset "one kind of handle cannot pass for another" begin
    @test_throws MethodError Vitro.MethodInstance(first(methods(sin)).handle)
    @test_throws MethodError Method((@snooped 1).recording)
end
