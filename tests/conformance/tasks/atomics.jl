using Base.Threads

Base.@kwdef mutable struct Account
    @atomic balance::Int
end
mutable struct Lazy
    @atomic value::String
    Lazy() = new()
end

a = Account(balance = 1)
println((@atomic(a.balance), @atomic(a.balance += 2), @atomic(a.balance * 5),
         @atomic(max(a.balance, 20))))
@atomic :monotonic a.balance = 4.0
println((@atomic :acquire a.balance), " ", (@atomic a.balance - 1), " ", (@atomic a.balance min 2))
println((@atomicswap a.balance = 9), " ", (@atomicreplace a.balance 9 => 10), " ",
        (@atomicreplace a.balance 9 => 11).success, " ", a.balance)
lazy = Lazy()
println((@atomiconce lazy.value = "a"), " ", (@atomiconce lazy.value = "b"), " ", lazy.value)
println(try @atomic :sideways a.balance catch e; typeof(e) end)

n = Atomic{Int}(12)
println([f(n, 10) for f in (atomic_add!, atomic_sub!, atomic_and!, atomic_or!, atomic_xor!,
                            atomic_max!, atomic_min!, atomic_nand!, atomic_xchg!)])
println((atomic_cas!(n, 10, 1), atomic_cas!(n, 10, 2), n[], n))

spin, sums = SpinLock(), zeros(Int, Threads.maxthreadid())
@threads :static for (i, j) in collect(zip(1:100, 101:200))
    isodd(i) && continue
    @lock spin sums[threadid()] += i * j
end
println(sum(sums), " ", nthreads(), " ", fetch(@spawn :default 1 + $(2)))
try
    @threads for i in 1:3
        i == 2 && error("at $i")
    end
catch e
    println(typeof(e), " ", e.exceptions[1].task.exception)
end

shared = Base.Lockable(Int[])
lock(v -> push!(v, 1), shared)
println(@lock(shared, shared[]), " ", try shared[] catch e; typeof(e) end)
