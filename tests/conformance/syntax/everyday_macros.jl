# @assert, @show, @something, @eval and the timing macros: their values, scopes and laziness.
message(f) = try f() catch e; e.msg end
x = 3
println(message(() -> @assert x < 2), "; ", message(() -> @assert x < 2 "x is $x"), "; ", message(() -> @assert false x + 1))
println(@assert(true, error("unused")), " ", message(() -> @assert false))
value = @show x + 1 "s" :a [1.5]
@show value
@show y = 2x
@show nothing
function local_names(value, start)
    time = @elapsed inner = value + start
    bytes = @allocated other = zeros(1000)
    result = @timed value * 2
    @show(value), inner, length(other), time >= 0, bytes >= 8000, result.value, result[1], result.gctime >= 0
end
println(local_names(1, 2))
println(redirect_stdout(() -> (@time 1 + 1, @time "label" 2), devnull))
seconds = @elapsed for i in 1:3; end
println(typeof(seconds), " ", (@timed z = 5).value, " ", z)
println(@something(nothing, Some(nothing), error("unused")), " ", @something(nothing, 2), " ", @coalesce(missing, 1, error("unused")))
println(try @something(nothing) catch e; typeof(e) end, " ", @coalesce(missing))
for (name, n) in ((:one_more, 1), (:two_more, 2))
    @eval $name(x) = x + $n
    println(getfield(Main, name)(10))
end
module Target end
println(@eval(Target, w = $x + 1), " ", Target.w, " ", @eval 1 + 1)
macro pair(a)
    @gensym t
    esc(:($t = $a; ($t, $t)))
end
println(@pair(x), " ", @macroexpand(@__LINE__), " ", macroexpand(Main, :(@raw_str "a")), " ", raw"\n$x\\")
println(@info("shown on stderr", x, y = 2), " ", @warn("careful"), " ", @error(error("in the message")))
