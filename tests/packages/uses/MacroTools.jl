using MacroTools
@capture(:(f(1, 2)), name_(arguments__))
println(name, " ", length(arguments))
