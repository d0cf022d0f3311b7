# The first line of each common error's message, and the fields that programs read.
function message(f)
    try
        f()
    catch e
        println(first(split(sprint(showerror, e), '\n')))
    end
end
struct Point
    x::Int
    y::Int
end
struct Empty end
struct Quiet <: Exception
    code::Int
end
scale(x; by = 2) = x * by
needs(; key) = key
both(x::Int, y) = 1
both(x, y::Int) = 2

message(() -> [1, 2][3])
message(() -> [1 2; 3 4][3, 1])
message(() -> [1, 2][2:5])
message(() -> (1, 2)[3])
message(() -> (1:3)[5])
message(() -> "abc"[2:7])
message(() -> ""[1])
message(() -> "añb"[3])
message(() -> "añ"[3])
message(() -> sqrt(-1.0))
message(() -> Int(1.5))
message(() -> UInt8(300))
message(() -> Dict(1 => 2)["a"])
message(() -> 1 ÷ 0)
message(() -> 1::String)
message(() -> Int::String)
message(() -> "no" ? 1 : 2)
message(() -> Point(1, 2).z)
message(() -> Empty().z)
message(() -> scale(1; to = 2))
message(() -> scale())
message(() -> needs())
message(() -> both(1, 2))
message(() -> [1](2))
message(() -> Point(1, 2)(3))
message(() -> Point("a", 2))
message(() -> Point(1))
message(() -> "a" + "b")
message(() -> length(Int, nothing))
message(() -> never_defined)
message(() -> Vector{String}(undef, 1)[1])
message(() -> open("/no/such/file"))
message(() -> read(IOBuffer(), UInt8))
message(() -> error("x is ", 1.5, ' ', :y, [1]))
message(() -> @assert 1 > 2)
message(() -> throw(Quiet(3)))
message(() -> throw("text"))
message(() -> throw(BoundsError()))
message(() -> throw(BoundsError([1.0])))
message(() -> throw(DimensionMismatch("2 and 3")))
message(() -> throw(OverflowError("too big")))
println(sprint(showerror, DomainError(-1, "must be positive")))
println(ArgumentError("a"), KeyError(:k), DivideError(), ErrorException("e\n"), DomainError(2))
println(AssertionError(), BoundsError([1], 2), InexactError(:f, Int, 1.5), UndefKeywordError(:k))
println(ErrorException("a") == ErrorException("a"), " ", KeyError(1).key, " ", DomainError(1, "m").val)
