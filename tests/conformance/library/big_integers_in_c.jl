# A BigInt is GMP's `mpz_t`, which GMP may read, write and grow.
is_prime(x) = ccall((:__gmpz_probab_prime_p, :libgmp), Cint, (Ref{BigInt}, Cint), x, 25) != 0
println(filter(is_prime, big.(120:140)), " ", is_prime(big(2)^127 - 1), " ", is_prime(91))

cell = Ref{BigInt}(0)
ccall((:__gmpz_fac_ui, :libgmp), Cvoid, (Ref{BigInt}, Culong), cell, 25)
println(cell[], " ", cell[] == factorial(big(25)), " ", hash(cell[]) == hash(factorial(big(25))))

multiply!(z, x, y) =
    (ccall((:__gmpz_mul, :libgmp), Cvoid, (Ref{BigInt}, Ref{BigInt}, Ref{BigInt}), z, x, y); z)
x = big(-3)
kept = deepcopy(x)
for _ in 1:12
    multiply!(x, x, x)
    GC.gc(false)
end
println(x == big(3)^4096, " ", kept, " ", x.size, " ", kept.size, " ", (x + 1) % 1000)
println(multiply!(BigInt(), x, big(0)), " ", multiply!(BigInt(; nbits = 200), kept, big(2)^70))

a, b = big(1), big(10)^30
ccall((:__gmpz_swap, :libgmp), Cvoid, (Ref{BigInt}, Ref{BigInt}), a, b)
GC.@preserve a ccall((:__gmpz_mul_2exp, :libgmp), Cvoid, (Ptr{Cvoid}, Ptr{Cvoid}, Culong),
                     pointer_from_objref(a), pointer_from_objref(a), 200)
println(a, " ", b)

numbers = [big(i) for i in 1:3]
ccall((:__gmpz_fib_ui, :libgmp), Cvoid, (Ref{BigInt}, Culong), Ref(numbers, 2), 100)
println(numbers)

function total_of_squares(n)
    total = BigInt()
    for i in 1:n
        square = multiply!(BigInt(), big(i) << 64, big(i))
        ccall((:__gmpz_add, :libgmp), Cvoid, (Ref{BigInt}, Ref{BigInt}, Ref{BigInt}),
              total, total, square)
    end
    return total >> 64
end
println(total_of_squares(2000))

println([binomial(big(n), big(2)^40 + k) for n in (-1, -2, 5), k in 0:1])
println([binomial(big(n), k) for n in -3:3, k in -1:3])
