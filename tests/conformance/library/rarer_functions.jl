# Functions of text, collections and code that scripts use less often.
line(values...) = println(join(map(repr, values), " "))
failure(f) = try f() catch e; typeof(e) end

line(rtruncate("abcdefgh", 5), ltruncate("abcdefgh", 5, ".."), ctruncate("🍕🍕 I love 🍕", 10), ctruncate("abcdefgh", 6))
line(transcode(UInt16, "a🍕"), transcode(String, transcode(UInt16, "a🍕")), transcode(UInt8, UInt32[0xe9]))
line(failure(() -> ascii("é")), reverseind("aéb", 2), collect(eachrsplit("a,b,c", ","; limit = 2)))
line(hex2bytes!([0x00], "ff"), match(r"a", "a") isa AbstractMatch, r"a" isa AbstractPattern)

a, b = [1], [1]
seen = push!(IdSet{Any}(), a, a)
line(a in seen, b in seen, length(push!(seen, b)), pop!(seen, a), collect(seen), copy(seen) isa IdSet)
layers = Base.ImmutableDict(Base.ImmutableDict(:a => 1), :a => 2, :b => 3)
line(layers[:a], collect(layers), haskey(layers, :c), Base.Fix{3}(muladd, 3)(1, 2), ==(1) isa Base.Fix{2})
line(Base.summarysize.(([1, 2, 3], 1, "abc", (1, "ab"), Any[1, 2], [a, a])))
line(fieldoffset(Tuple{Int8,Int64}, 2), isdispatchtuple(Tuple{Int,Type{Int}}), isdispatchtuple(Tuple{Real}))
line(unsafe_load(cglobal(:environ, Ptr{Cstring})) != C_NULL, collect(ExponentialBackOff(n = 3, jitter = 0)))

kind(x; loud = false) = loud ? "ANY" : "any"
kind(x::Int; loud = false) = "int, " * @invoke kind(x::Any; loud)
line(kind(1), kind(1; loud = true), (@invoke kind(1)), @invoke a[1::Int])
function define_and_call()
    @eval fresh(x; by = 1) = x + by
    return @invokelatest fresh(1, by = 2)
end
line(define_and_call(), @invokelatest(a[1] = 5), functionloc(define_and_call)[2])
macro outer(); :(@show 1) end
line(@macroexpand1(@outer).head, @Kwargs{a::Int} == typeof(((; k...) -> k)(a = 1)))
line(Meta.parseall("# note\na = 1\n\nf(a)"; filename = "x").args, Meta.unblock(quote 1 end))
line(GC.enable(false), sum(length(zeros(100)) for _ in 1:1000), GC.enable(true), GC.enable(true))
line(Libc.TmStruct(2e8).year, time(Libc.TmStruct(2e8)), Base.text_colors[:light_red], Base.format_bytes(2^21))

module Settings
export level
public hidden
level, hidden = 1, 2
end
setglobal!(Settings, :level, 5)
line(getglobal(Settings, :level), isdefinedglobal(Settings, :other))
line(Base.isexported.(Ref(Settings), (:level, :hidden)), Base.ispublic(Settings, :hidden))

function (@main)(args)
    println("main with ", args)
    return 0
end
println("last line")
