include("support/helpers.jl")
output = run_lesson("5_large_constants.jl", 16)

@testset "large constants" begin
    @test :large_literal in diagnosed(by_element.record)
    @test isempty(diagnosed(by_address.record)) && isempty(diagnosed(whole_layer.record))
    @test limits_hit(by_address.record) == [:constant_size]
    @test limits_hit(as_blob.record) == [:constant_elements]
    @test isempty(limits_hit(by_element.record))
    @test agree && by_address.record.value ≈ sum(weight, 1:SPLICED) / 2

    holds_data() = occursin("@data", llvm_of(neuron, signal))
    @test with_limits(holds_data; constant_size = nothing, constant_elements = nothing)
    @test with_limits(holds_data; constant_size = nothing)
    @test !holds_data()

    @test !occursin("@data", llvm_of(layer!, outputs, inputs))
    @test after_change.counts.compiled == 0
    @test after_change.value[1] ≈ whole_layer.record.value[1] + 500
end

const small, small_vector = (1.0, 2.0, 3.0), [1.0, 2.0, 3.0]
second() = small[2]
second_of_vector() = small_vector[2]

@testset "answers" begin
    @test occursin("@\"(Float32(", llvm_of(neuron, signal))
    @test occursin("ret double 2.0", llvm_of(second)) && occursin("load double", llvm_of(second_of_vector))
    loads() = count(r"load (<\d+ x )?float", llvm_of(neuron, signal))
    @test loads() == with_limits(loads; constant_size = nothing) > 1
end
