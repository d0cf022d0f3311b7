# Whoever catches an error sees every store that was made before it.
@noinline boom(i) = i > 0 && error("boom")
mutable struct Counter
    n::Int
end

function in_catch(make, i)
    v = make()
    @inbounds v[1] = 1
    try
        @inbounds v[1] = 2
        boom(i)
        @inbounds v[1] = 3
    catch
        return @inbounds v[1]
    end
    return 0
end

function in_finally(n, i)
    v = Vector{Float64}(undef, n)
    seen = 0.0
    try
        try
            for k in 1:n
                @inbounds v[1] = k
                k == 5 && boom(i)
            end
        finally
            seen = @inbounds v[1]
        end
    catch
    end
    return seen
end

function in_field(a)
    counter = Counter(0)
    try
        for k in 1:100
            counter.n += a[k]
        end
    catch
    end
    return counter.n
end

function many_variables(n)
    a, b, c, d, e, f, g = Float64.((1, 2, 3, 4, 5, 6, 7) .* n)
    for i in 1:n
        before = (a, b, c, d, e, f, g)
        try
            a, b, c, d, e, f, g = b + 1, c * 2, d - 1, e + a, f / 2, g + 3, a * 3
            boom(i - 2)
        catch
            return before
        end
    end
end

for n in (10, 1000)
    println(unique(in_catch(() -> Vector{Int}(undef, n + i % 3), i) for i in 1:20))
    println(unique(in_finally(n, i) for i in 1:20))
end
println(unique(in_catch(() -> Vector{Int}(undef, 3), i) for i in 1:20))
println(unique(in_field(collect(1:10)) for _ in 1:20), unique(many_variables(5) for _ in 1:20))
