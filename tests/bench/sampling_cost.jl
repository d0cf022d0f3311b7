# How much longer a run takes while @snoop samples it: the best of 15 runs with and without, in turns.
mutable struct Cell
    value::Int
end
const KEPT = Ref{Any}()
const UNTYPED = collect(Any, 1:1000)

spin(n) = (x = 1; for i in 1:n; x = (31x + i) ⊻ (x >> 7); end; x)
dispatch(n) = sum(_ -> sum(UNTYPED), 1:n)
small_objects(n) = foreach(i -> @noinline(setindex!(KEPT, Cell(i))), 1:n)
arrays(n) = foreach(i -> KEPT[] = zeros(300), 1:n)

function interpreted(n)
    x = 1
    for i in 1:n
        x = 31x + i
        x ⊻= x >> 7
    end
    return x
end

println(rpad("run", 16), "ms\tsampled\tadded")
for (f, n, mode) in ((spin, 30_000_000, :yes), (dispatch, 10_000, :yes),
                     (small_objects, 10_000_000, :yes), (arrays, 200_000, :yes),
                     (interpreted, 1_000_000, :min))
    @snooped compile=mode invokelatest(f, n)
    plain = sampled = Inf
    for _ in 1:15
        plain = min(plain, @elapsed Vitro.call_in_mode(mode, f, n))
        sampled = min(sampled, (@snooped compile=mode invokelatest(f, n)).wall)
    end
    println(rpad(f, 16), round(1000plain; digits = 1), '\t', round(1000sampled; digits = 1), '\t',
            round(Int, 100 * (sampled / plain - 1)), '%')
end
