# Runs the test file named by the argument inside one test set. Each of its top-level statements
# runs even if the one before it failed.
using Test

function guarded(statement)
    return quote
        try
            Core.eval(Main, $(QuoteNode(statement)))
        catch problem
            @testset "top level" begin
                throw(problem)
            end
        end
    end
end

@testset "whole package" begin
    include(guarded, pop!(ARGS))
end
