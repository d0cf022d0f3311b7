# The library's files load in no fixed order, so one signature in two of them is an ambiguity.
using Test

function repeated_methods(f)
    all = collect(methods(f))
    return [all[i] for i in eachindex(all) for k in 1:i-1 if all[i].sig === all[k].sig]
end

functions = [getfield(Base, name) for name in names(Base; all = true) if isdefined(Base, name)]
filter!(f -> f isa Function, functions)
@test length(functions) > 2000
@test isempty(mapreduce(repeated_methods, vcat, functions))
