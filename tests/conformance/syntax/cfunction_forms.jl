# Callbacks that are closures, take structs and objects, or get redefined; and variadic calls.
struct Vec2
    x::Float64
    y::Float64
end
mutable struct Tally
    total::Int
end
flip(v) = Vec2(v.y, v.x)
bump(tally, n) = (tally.total += n; nothing)
shout(text) = Cint(length(unsafe_string(text)))
same(x) = x

function structs_and_objects()
    println(ccall(@cfunction(flip, Vec2, (Vec2,)), Vec2, (Vec2,), Vec2(1, 2)))
    tally = Tally(1)
    ccall(@cfunction(bump, Cvoid, (Ref{Tally}, Int)), Cvoid, (Ref{Tally}, Int), tally, 4)
    println(tally.total, " ", unsafe_pointer_to_objref(pointer_from_objref(tally)) === tally)
    println(ccall(@cfunction(shout, Cint, (Cstring,)), Cint, (Cstring,), "héllo"))
    println(ccall(@cfunction(same, Any, (Any,)), Any, (Any,), [1, "two"]))
    println(ccall(@cfunction(same, Int8, (Int8,)), Int8, (Int8,), -7))
    println(ccall(@cfunction(x -> x / 2, Cfloat, (Cfloat,)), Cfloat, (Cfloat,), 3))
end
structs_and_objects()

function sorted_by_distance(v, centre)
    closer(a, b) = Cint(cmp(abs(a - centre), abs(b - centre)))
    compare = @cfunction($closer, Cint, (Ref{Int}, Ref{Int}))
    ccall(:qsort, Cvoid, (Ptr{Int}, Csize_t, Csize_t, Ptr{Cvoid}), v, length(v), 8, compare)
    return v
end
println(sorted_by_distance([1, 5, 12], 4), sorted_by_distance([1, 5, 12], 10))

version() = 1
const pointer_to_version = @cfunction(version, Int, ())
println(ccall(pointer_to_version, Int, ()))
version() = 2
println(ccall(pointer_to_version, Int, ()))

function attempt(f)
    try
        f()
    catch e
        println(typeof(e), " ", e isa ErrorException && occursin("absent", e.msg))
    end
end
attempt(() -> ccall(@cfunction(same, Cint, (Int,)), Cint, (Int,), 1))
attempt(() -> ccall(@cfunction(sqrt, Cdouble, (Cdouble,)), Cdouble, (Cdouble,), -1))
attempt(() -> ccall(:absent_function, Cint, ()))
attempt(() -> ccall((:f, "libabsent"), Cint, ()))
attempt(() -> ccall((:absent_function, "libm.so.6"), Cint, ()))
through(p) = ccall(p, Cint, ())
null = C_NULL
attempt(() -> through(null))

function formatted()
    text = zeros(UInt8, 40)
    n = @ccall snprintf(text::Ptr{UInt8}, 40::Csize_t, "%d %s %.1f %c"::Cstring;
                        (-3)::Cint, "and"::Cstring, 2.5::Cdouble, 0x78::UInt8)::Cint
    println(String(text[1:n]))
    println(@ccall div(17::Cint, 5::Cint)::NTuple{2,Cint})
end
formatted()
