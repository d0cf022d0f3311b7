# Printf with unusual pairings of conversion, flag and argument.
using Printf

@printf("[%d] [%d] [%5d] [%d] [%x] [%5.2d] [%d]\n", 3.7, 2.5, NaN, 1e20, 3.0, 3.14159, 4 // 2)
@printf("[%08f] [%+f] [% f] [%E] [%#g] [%#.0e] [%.0g] [%.f] [%F]\n", Inf, NaN, Inf, NaN, 1.0, 1.0, 15.0, 1.5, 1.5)
@printf("[%#X] [%#08x] [%08.3d] [%.0d] [%#o] [%+x] [%-05d] [%x]\n", 255, 255, 5, 0, 0, 5, 3, Int8(-128))
@printf("[%05s] [%#s] [%5s] [%.3s] [%3c] [%c] [%s] [%.0s]\n", "a", "a", "日本", "日本", '日', "ab", 1f0, "x")
@printf("[%ld] [%lld] [%lf] [%.2f] [%.1f] [%.30f]\n", 1, 2, 3, big(10)^30, typemax(Int), 1 // 3)
for x in (999999.5, 99.9, 0.00009999999, 9.9999999e-5, 1e-300, 120000.0, 1.5e10, floatmax())
    @printf("[%g] [%.2g] [%#g] [%+012.3G] [%.17g]\n", x, x, x, x, x)
end
println(length(@sprintf("%.400f", floatmax())), " ", @sprintf("%%é%%%d%%", 1), @sprintf(""))
try
    @sprintf("%d %d", (1,)...)
catch e
    println(typeof(e))
end
