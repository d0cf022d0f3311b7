# Base.GMP.MPZ changes a BigInt in place, however far it grows.
using Base.GMP: MPZ

total = big(1)
for n in 2:40
    MPZ.mul_si!(total, n)
end
GC.gc()
println(total == factorial(big(40)))

a, b = big(10)^25, big(-7)
for f in (MPZ.add!, MPZ.sub!, MPZ.mul!, MPZ.and!, MPZ.ior!, MPZ.xor!, MPZ.gcd!, MPZ.lcm!,
          MPZ.tdiv_q!, MPZ.tdiv_r!, MPZ.fdiv_q!, MPZ.fdiv_r!, MPZ.cdiv_q!)
    println(nameof(f), " ", f(BigInt(), a, b), " ", f(MPZ.set(a), b))
end
for f in (MPZ.add_ui!, MPZ.sub_ui!, MPZ.mul_ui!, MPZ.mul_2exp!, MPZ.fdiv_q_2exp!, MPZ.pow_ui!)
    println(nameof(f), " ", f(BigInt(), a, 3), " ", f(MPZ.set(b), 3))
end
println((a, b))

x = big(3)
foreach(_ -> MPZ.mul!(x, x, x), 1:7)
println(x == big(3)^128, " ", MPZ.neg!(x) < 0, " ", MPZ.set_si!(x, -5), " ", MPZ.set!(x, a))
println(MPZ.tdiv_qr!(BigInt(), BigInt(), a, b), MPZ.setbit!(big(0), 100), " ", MPZ.sqrt!(x))
println((MPZ.tstbit(a, 25), MPZ.scan1(a, 0), MPZ.popcount(a), MPZ.sizeinbase(a, 2)))
println((a.size, b.size, GC.@preserve(b, unsafe_load(b.d)), Base.GMP.Limb))
