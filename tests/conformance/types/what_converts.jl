# `applicable` and `hasmethod` know which conversions exist.
struct Metres
    value::Float64
end
Base.convert(::Type{Metres}, x::Real) = Metres(x)

targets = (Any, Int, Real, Symbol, String, Metres, Vector{Float64}, AbstractVector, Tuple{Int},
           Nothing, Union{Nothing,Int}, Union{Missing,Metres}, Union{Nothing,Missing,Float64},
           Union{Int,String})
for T in targets
    print(rpad(T, 34))
    for x in (1, "a", :a, nothing, missing, [1], (1.0,), Metres(2))
        outcome = try
            repr(convert(T, x))
        catch problem
            problem isa MethodError ? "no" : "error"
        end
        print(applicable(convert, T, x) ? " +" : " -", outcome)
    end
    println()
end

second(x, y) = y
wrapped(x) = Val(second(x, 2))
println(only(Base.return_types(wrapped, (Float64,))))
