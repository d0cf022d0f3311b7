module
    Outer
    public shown
    export later
    shown() = 1
    __init__() = println("Outer starts")
    module Inner
        import ..Outer: shown
        __init__() = println("Inner starts")
    end
    println("Outer is defined")
end
println(names(Outer), names(Outer.Inner; imported = true))

import Base.
    sum
import Base: prod as
    product
n = 0
while
    n < 3
    global n += 1
end

struct Point
    "across" x::Int
    "up"
    y
end
println(Point(n, product([2, 3])), " ", fieldcount(Union{Tuple{Int},Tuple{String}}))

macro inner() 1 end
macro outer() :(@inner) end
println(macroexpand(Main, :(@outer); recursive = false).head, " ", macroexpand(Main, :(@outer)))

spread(a, rest...) = a
method = only(methods(spread))
println(method.nargs, " ", method.isva, " ", parentmodule(spread, (Int,)))

# A name may be imported before it is defined.
redirect_stderr(() -> eval(:(import .Outer: later)), devnull)
Outer.eval(:(later() = "late"))
println(later())
