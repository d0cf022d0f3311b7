using Parameters
@with_kw struct Settings
    steps::Int = 1
    rate::Float64 = 2
end
@unpack steps, rate = Settings(rate = 3)
println(steps * rate)
