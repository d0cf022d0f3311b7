# Indexing at and beyond every position, in valid and malformed UTF-8.
attempt(f) = try repr(f()) catch e; string(nameof(typeof(e)))[1:1] end
row(f, s) = println("  ", join((attempt(() -> f(i)) for i in -1:ncodeunits(s)+2), " "))

for s in ("", "a€b", "\x80\x80a", "\xe2\x82", "\xf0\x9f\x98a\xc3", "é\xa9\xff", "\xed\xa0\x80",
          SubString("é😀é", 3, 3))
    println(repr(s), " ", collect(s), " ", length(s), " ", isvalid(s), " ", repr(reverse(s)))
    row(i -> s[i], s)
    row(i -> thisind(s, i), s)
    row(i -> nextind(s, i), s)
    row(i -> prevind(s, i), s)
    row(i -> nextind(s, i, 2), s)
    row(i -> prevind(s, i, 2), s)
    row(i -> isvalid(s, i), s)
    row(i -> s[1:i], s)
    row(i -> s[i:end], s)
    row(i -> first(s, i), s)
    row(i -> last(s, i), s)
    row(i -> codeunit(s, i), s)
    row(i -> chop(s; head = i), s)
end
for code in (0x7f, 0x80, 0x7ff, 0x800, 0xd800, 0xffff, 0x10000, 0x10ffff, 0x110000, 0x1fffff)
    c = Char(code)
    println(repr(c), " ", codepoint(c) == code, " ", isvalid(c), " ", bytes2hex(codeunits(string(c))))
end
println(attempt(() -> Char(0x200000)), attempt(() -> Char(-1)), attempt(() -> Int('\xff')))
println(repr("\0001 \x01a \u200ba \U0010ffffa \u80 \xc0\x80"), " ", repr("\0x"))
println(all(s -> unescape_string(escape_string(s)) == s, ["\0001", "a\"\\\n", "\xffé\u200b1"]))
