# Dotted operators, updates, literal powers, concatenation, generators and compiler hints.
attempt(f) = try f() catch e; typeof(e) end
struct Power end
Base.literal_pow(::typeof(^), ::Power, ::Val{N}) where {N} = (:literal, N)
Base.:^(::Power, n) = (:plain, n)
Base.broadcastable(p::Power) = Ref(p)
mutable struct Holder
    v::Vector{Int}
end
function operators(n)
    println(Power()^2, Power()^-1, Power()^n, Power()^0x02, Power() .^ 3, 2.0^-2, " ", attempt(() -> n^-1))
    v = [1, 2, 3]
    println(map(.+, [v], [v]), (.-)(v), .!(v .> 1), v .> 1 .&& v .< 3, v .< 2 .|| v .> 2, 1 .< v .<= 2)
    println(0 < n .< v, 3 < n < 4 .< v, (+).(v, (v, v)[1]...), identity.(v) .|> abs2, v' * v)
    h = Holder([1, 2])
    h.v .*= 2; h.v[end] ÷= 2; h.v[begin:end] .-= 1
    x = 6
    x >>= 1; x ⊻= 1; x ^= 2; x %= 3; x //= 2
    println(h.v, " ", x, " ", Int <: Real <: Any, " ", Real >: Int >: Union{}, " ", <:((Int, Real)...))
    let + = *
        y = 3
        y += 4
        println(y)
    end
end
function brackets(v)
    println([v... 3; 4 v...], [v; v...], [1; 2;; 3; 4;;; 5; 6;; 7; 8], Float64[1 2;;; 3 4], [v;;])
    println([], Int[], Any[v...], [v[end:-1:begin]; v[v[begin]]], [1 2; 3 4][end, v[1]], (1:4)[(2:3)[end]])
    println(tuple((((1, 2), (3,))...)...), [(i, j, k) for i in 1:2 for j in 1:i for k in j:2 if k > 1])
    println(sum(x for x in Int[]), " ", collect(x + y for x in v, y in v if x != y))
end
@inline Base.@propagate_inbounds function element(v, i)
    @boundscheck checkbounds(v, i)
    @inbounds v[i]
end
@noinline function hinted(@nospecialize(x), @nospecialize(y::Int = 2); k = 1)
    @nospecialize k
    s = 0
    @inbounds @simd ivdep for i in 1:y
        s += @inline element([1, 2], i)
    end
    @fastmath (x, s + k)
end
function kept(v)
    GC.@preserve v begin
        isempty(v) && return :empty
        unsafe_load(pointer(v))
    end
end
operators(2); brackets([1, 2])
println(hinted(:a), hinted(:b, 1; k = 0), attempt(() -> element([1], 2)), kept([4]), kept(Int[]))
println(repr(if false end), repr(begin end), repr(let; end), repr(for i in 1:2 end), repr(while false end))
