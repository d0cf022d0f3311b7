# What `parse` and `tryparse` accept, from a String or from the middle of one.
attempt(f, args...) = try repr(f(args...)) catch e; string(typeof(e)) end
inside(text) = SubString("1" * text * "1", 2, prevind("1" * text * "1", ncodeunits(text) + 2))

for text in ["", " ", "1", " -1.5e3\n", "+.5", "5.", ".", "-", "+-1", "--1", "- 1", "1e", "1e+",
             "1e400", "1e-400", "1e40", "1e-50", "5e-324", "1e-45", "0x1.8p1", "-0X10", "0x", "0x.",
             "0x-1", "0xinf", "Inf", "-infinity", "nan", "NaN(1)", "1_0", "1f0", "1,5", "1\0", "-0"]
    println(repr(text), " ", tryparse(Float64, text), " ", tryparse(Float32, inside(text)))
end
for text in ["", "  ", "12", " -128 ", "128", "999x", "12x", "1 2", "+ 3", "-", "0x7f", "0x", "0b12",
             "\u00a012\u2003", "１"]
    println(repr(text), " ", attempt(parse, Int8, text), " ", attempt(parse, UInt8, inside(text)),
            " ", attempt(tryparse, Int8, inside(text)))
end
for (T, text) in [Bool => " true", Bool => "2", BigInt => "-0x10", BigInt => "1x", Float64 => "x",
                  Rational{Int8} => "2/4", Rational{Int8} => "1//300", Rational{Int} => "x/2",
                  ComplexF64 => "1 - 2im", ComplexF64 => "1 +"]
    println(attempt(parse, T, inside(text)))
end
