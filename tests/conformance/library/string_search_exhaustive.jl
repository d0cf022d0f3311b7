# Every search, split and replacement, for each kind of pattern, on awkward little strings.
attempt(f) = try repr(f()) catch e; string(nameof(typeof(e))) end
pieces(parts) = join(parts, "|") * "/" * string(length(parts))

const TEXTS = ["", "a", "é", "aa", ",a,,é,", "aéa aaé", SubString("xéaab,x", 2, 7)]
const PATTERNS = Any["", "a", "aa", "é", ",", 'a', 'é', isletter, r"", r"a*", r"é|,", r"\b"]
for s in TEXTS, pattern in PATTERNS
    println(repr(s), " ", pattern isa Function ? "function" : repr(pattern))
    for keepempty in (true, false)
        print("  ", [pieces(split(s, pattern; limit, keepempty)) for limit in 0:3])
        (pattern isa Regex || pattern == "") && continue
        print("  ", [pieces(rsplit(s, pattern; limit, keepempty)) for limit in 0:3])
    end
    println()
    println("  ", [replace(s, pattern => "-"; count) for count in (0, 1, 2, 3, 99)], " ",
            replace(s, pattern => x -> "<$x>", "a" => "A"))
    println("  ", findfirst(pattern, s), " ", findall(pattern, s), " ", count(pattern, s))
    starts = [collect(eachindex(s)); ncodeunits(s) + 1]
    println("  ", join((attempt(() -> findnext(pattern, s, i)) for i in starts), " "))
    if pattern isa Regex
        println("  ", [(m.offset, m.match) for m in eachmatch(pattern, s)])
    else
        println("  ", findlast(pattern, s), " ",
                join((attempt(() -> findprev(pattern, s, i)) for i in eachindex(s)), " "))
    end
end
