# Packed arrays of Bool, and which operations keep them packed.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

b = falses(130)
b[[1, 64, 65, 130]] .= true
p(findall(b), count(b), sum(.!b), b[63:66], sizeof(b), count(trues(64)), count(resize!(trues(70), 3)))
p(typeof(b[1:2]), typeof(copy(b)), typeof(map(!, b)), typeof(collect(b)), typeof(reverse(b)), typeof(similar(b, Int)))
p(typeof(vcat(b, true)), typeof(hcat(trues(1), [true])), typeof(vcat([true], b)), typeof(repeat(b, 2)), typeof(b .& b))
p(BitVector([1, 0]), BitArray(x > 1 for x in 1:2), BitMatrix([1 0; 0 1]), BitVector(), trues(0, 2), Array(trues(1)))
p(thrown(() -> b[131]), thrown(() -> b[1] = 2), thrown(() -> pop!(falses(0))), trues(2) == [1, 1], any(b), all(b))
m = reshape(b, 2, :)
m[2, 1] = true
b[3:4] .= (true, false)
p(b[1:4], m[:, 2], typeof(m), [trues(1), falses(2)], findnext(b, 5), findlast(b), trues(2, 2) * [1, 2])
sieve = trues(50)
sieve[1] = false
for k in 2:7
    sieve[k*k:k:end] .= false
end
p(findall(sieve), (1:50)[sieve][end], filter(identity, sieve[1:5]), sort(sieve[1:4]), xor.(sieve[1:3], true))
