# Normal forms and graphemes.
using Unicode
p(xs...) = println(join(map(repr, xs), "  "))
codes(s) = map(UInt32, collect(s))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

text = "ﬁance\u301 Å ²"
for form in (:NFC, :NFD, :NFKC, :NFKD)
    p(codes(Unicode.normalize(text, form)))
end
p(Unicode.normalize(text) == Unicode.normalize(text, :NFC), Unicode.normalize(""), Unicode.normalize("a\0b"))
p(Unicode.normalize("Crème Brûlée ß"; stripmark = true, casefold = true), Unicode.normalize("ﬁ²"; compat = true))
p(Unicode.normalize("a\r\nb\rc"; newline2lf = true), Unicode.normalize("a\tb\x01"; stripcc = true))
p(Unicode.normalize("a\u00adb"; stripignore = true), Unicode.normalize("‘a’ − b"; lump = true), codes(Unicode.normalize("é"; decompose = true)))
p(codes(Unicode.normalize("µ·"; chartransform = Unicode.julia_chartransform)), Unicode.normalize(SubString("xé", 2)))
p(thrown(() -> Unicode.normalize("a", :NFX)), thrown(() -> Unicode.normalize("\xff")), thrown(() -> Unicode.normalize("\u378"; rejectna = true)))
p(thrown(() -> Unicode.normalize("a"; newline2lf = true, newline2ls = true)), thrown(() -> Unicode.normalize("a"; compose = false, stripmark = true)))
p(isequal_normalized("é", "e\u301"), isequal_normalized("É", "e"), isequal_normalized("É", "e"; casefold = true, stripmark = true))

word = "ne\u301e\r\n🇫🇷🇩🇪👩‍👩‍👧한"
p(length(graphemes(word)), length.(graphemes(word)), collect(graphemes("")), eltype(graphemes(word)), collect(graphemes("a\xffb")))
p(graphemes(word, 2:3), graphemes("abc", 2:1), thrown(() -> graphemes("abc", 2:4)), graphemes("ab"), graphemes("a") == graphemes("a"))
p(join(reverse(collect(graphemes("noe\u308l")))), Unicode.isassigned('a'), Unicode.isassigned(0x378), Unicode.isassigned(0x110000))
p(Base.Unicode.category_abbrev('a'), Base.Unicode.category_string('1'), Base.Unicode.category_code(' '))

for c in "Aaǅʰא\u0301\u0903\u20dd1Ⅳ½_-()«»!+€^©\u00a0\u2028\u2029\n\u200b\ue000\u0378"
    name = Symbol("UTF8PROC_CATEGORY_", uppercase(Base.Unicode.category_abbrev(c)))
    print(Int(getfield(Base.Unicode, name) == Base.Unicode.category_code(c)))
end
println()
