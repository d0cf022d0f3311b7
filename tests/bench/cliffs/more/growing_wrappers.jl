# A type that gains a layer at each step of a recursion, and code that walks back down it.
n = isempty(ARGS) ? 200 : parse(Int, ARGS[1])
struct Link{Rest}
    value::Int
    rest::Rest
end
build(list, k) = k == 0 ? list : build(Link(k, list), k - 1)
total(::Nothing) = 0
total(link::Link) = link.value + total(link.rest)
println(total(build(nothing, n)))
