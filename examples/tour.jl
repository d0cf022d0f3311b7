# A tour of Vitro: specialize, inline, snoop, redefine.

square(x) = x * x
function sum_of_squares(xs)
    total = zero(eltype(xs))
    for x in xs
        total += square(x)
    end
    return total
end

println("1. A first call compiles, and @snoop says where the time went.\n")
@snoop sum_of_squares(1:1000)

println("\n2. The second call finds machine code waiting.\n")
@snoop sum_of_squares(1:1000)

println("\n3. Each new signature gets an instance of its own.\n")
@snooped sum_of_squares([0.5, 1.5])
foreach(println, methodinstances(sum_of_squares))

println("\n4. `square` was inlined: it has typed code, but needs no machine code.\n")
for instance in methodinstances(square)
    println(instance, " is ", instance.state)
end
println()
@code_llvm square(3)

println("\n5. A more specific method invalidates only the code that it affects.\n")
square(x::Float64) = round(x * x)
for instance in methodinstances(sum_of_squares)
    println(instance, " is ", instance.state)
end
println("sum_of_squares([0.5, 1.5]) is now ", sum_of_squares([0.5, 1.5]))
