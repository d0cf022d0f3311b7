using Primes
println(length(factor(360)), " ", length(primes(50)), " ", isprime(1000003))
