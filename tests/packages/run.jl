# Runs the test file named by the argument inside one test set. Each of its top-level statements
# runs even if the one before it failed.
using Test

function run_statements(path)
    text, position = read(path, String), 1
    while position <= ncodeunits(text)
        line = count(==('\n'), SubString(text, 1, prevind(text, position)))
        stop = Meta.parse(text, position)[2]
        # Blank lines keep the statement on its own line, for messages.
        write(path, "\n"^line, SubString(text, position, prevind(text, stop)))
        try
            Base.include(Main, path)
        catch problem
            @testset "statement after line $line" begin
                throw(problem)
            end
        end
        position = stop
    end
end

@testset "whole package" begin
    run_statements(pop!(ARGS))
end
