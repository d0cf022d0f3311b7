# A string type that defines only the documented interface gets the rest of the library.
struct Wide <: AbstractString
    chars::Vector{Char}
end
Wide(s::String) = Wide(collect(s))
Base.ncodeunits(s::Wide) = 2length(s.chars)
Base.codeunit(::Wide) = UInt16
Base.codeunit(s::Wide, i::Integer) = isodd(i) ? UInt16(s.chars[cld(i, 2)]) : 0x0000
Base.isvalid(s::Wide, i::Integer) = isodd(i) && 1 <= i <= ncodeunits(s)
Base.iterate(s::Wide, i::Integer = 1) = i > ncodeunits(s) ? nothing : (s.chars[cld(i, 2)], i + 2)

s = Wide(" héllo, wörld ")
line(values...) = println(join(map(repr, values), " "))
println(s, "|", length(s), " ", lastindex(s), " ", sizeof(s), " ", collect(eachindex(s))[1:3])
line(s, s[5], s[3:7], first(s, 3), last(s, 3), nextind(s, 3), prevind(s, 6), thisind(s, 4), s[end])
line(s == " héllo, wörld ", "a" < s, hash(s) == hash(String(s)), Dict(String(s) => 1)[s], isempty(s))
line(s * "!", 'x' * s * 'y', string(s, 1), "<$s>", s^2, join(["a", "b"], Wide("é")), Symbol(s))
line(uppercase(s), uppercase(Wide("ab")), titlecase(s), map(uppercase, s), textwidth(s))
line(strip(s), rstrip(s), chop(s), chomp(Wide("a\n")), lpad(Wide("é"), 3), filter(isletter, s))
line(String.(split(s)), String.(split(s, Wide(", "))), String.(rsplit(s, 'l'; limit = 2)))
line(findfirst('w', s), findlast('l', s), findnext(isspace, s, 3), findall("l", s))
line(occursin("wö", s), 'é' in s, startswith(s, " h"), endswith("abé", Wide("é")), count("l", s))
line(replace(s, "l" => "L"), chopprefix(s, " hé"), isascii(s), collect(codeunits(Wide("a"))))
line(parse(Int, Wide("42")), tryparse(Float64, Wide("1.5")), escape_string(Wide("é\n")), cmp(s, s))
line(sort([Wide("b"), Wide("a")]), write(IOBuffer(), s), SubString(s, 3, 5))
for part in (SubString(s, 3, 11), s[3:11], strip(s), lstrip(s), chomp(s), chopprefix(s, " h"),
             chopsuffix(s, "d "), split(s)[2], rsplit(s, 'l'; limit = 2)[2], first(eachsplit(s)),
             SubString(SubString(s, 3), 3, 7), SubString{String}(String(s)), view(s, 1:0))
    line(typeof(part), part, ncodeunits(part), codeunit(part), lastindex(part), length(part))
    line(uppercase(part), findfirst('l', part), part * "!", part == String(part), split(part, 'l'))
end
line(Wide("ab") in split(Wide("ab cd")), parse.(Int, split(Wide("1 22"))), SubString(s, 3)[3])
for attempt in (() -> s[2], () -> s[99])
    try attempt() catch e; println(typeof(e)) end
end

n = 3
lazy = lazy"n is $n, twice $(2 * (n)) é"
line(lazy, lazy == "n is 3, twice 6 é", length(lazy), LazyString("a", 1) * "b", lazy isa LazyString)
println(sprint(showerror, ArgumentError(lazy)))
