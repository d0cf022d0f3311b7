# A function whose body holds a large dictionary literal with string keys.
n = isempty(ARGS) ? 2000 : parse(Int, ARGS[1])
entries = [:($("key$k") => ($k, $(k / 4))) for k in 1:n]
@eval lookup(key) = Dict($(entries...))[key]
println(lookup("key7"), " ", lookup("key$n"))
