# What each of the compiler's limits costs at run time: the same work just within the limit, and
# just past it.
const TRIPS = 200_000

function best(f, args...)
    start = time()
    while time() - start < 0.15  # until it has been optimized
        f(args...)
    end
    return minimum(@elapsed(f(args...)) for _ in 1:7)
end

function report(name, within, past)
    nanoseconds(t) = round(1e9 * t / TRIPS; digits = 1)
    println(rpad(name, 34), nanoseconds(within), "\t", nanoseconds(past), "\t",
            round(past / within; digits = 1))
end

function total(f, xs)
    sum = 0.0
    for i in 1:TRIPS
        sum += f(xs[i&1023+1])
    end
    return sum
end

# One function with a method for each of `count` types.
function methods_time(count)
    parent, area = gensym(), gensym()
    @eval abstract type $parent end
    kinds = map(1:count) do k
        kind = gensym()
        @eval struct $kind <: $parent
            side::Float64
        end
        @eval $area(x::$kind) = $k * x.side
        @eval $kind
    end
    return @eval best(total, $area, $parent[$kinds[mod1(i, $count)](i) for i in 1:1024])
end

members_time(types...) = best(total, Float64, Union{types...}[types[mod1(i, end)](1) for i in 1:1024])

wrapped(x, ::Val{N}) where {N} = N == 0 ? 1.0 : wrapped(Some(x), Val(N - 1))
growth_time(depth) = best(total, x -> wrapped(x, depth), rand(1024))

function cost_time(steps)
    body = foldl((ex, k) -> :($ex * x + $(1 / k)), 1:steps; init = :x)
    f = @eval $(gensym())(x) = $body
    return Base.invokelatest(best, total, f, rand(1024))
end

mixed_time(n) = best(total, t -> sum(t), [ntuple(k -> isodd(k) ? i : 0.5, n) for i in 1:1024])
added(xs...) = sum(xs)
arguments_time(n) = best(total, t -> added(t...), [ntuple(k -> 1.0i, n) for i in 1:1024])

function constant_time(n)
    f = @eval x -> $(ntuple(float, n))[x&127+1]
    return Base.invokelatest(best, total, f, collect(1:1024))
end

println(rpad("limit", 34), "within\tpast, ns\tstep")
report("four methods at a call", methods_time(4), methods_time(5))
report("union_split, members", members_time(Int8, Int16, Int32, Int64),
       members_time(Int8, Int16, Int32, Int64, Float32))
report("type_growth", growth_time(Val(3)), growth_time(Val(5)))
report("inline_cost", cost_time(29), cost_time(31))
report("tuple_unroll, mixed", mixed_time(32), mixed_time(33))
report("tuple_unroll, arguments", arguments_time(32), arguments_time(33))
report("constant_size", constant_time(128), constant_time(129))
