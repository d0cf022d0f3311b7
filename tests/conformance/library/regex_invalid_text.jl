# Searching text that is not valid UTF-8: nothing matches a stray byte, or part of a character.
p(xs...) = println(join(map(repr, xs), "  "))

p(chopsuffix("caf\xe9", r"\s*"), chopprefix("\xa312", r"\d"), replace("caf\xe9", r"$" => "!"))
p(occursin("\xa9", "é"), occursin("\xc3", "é"), replace("é\xa9", "\xa9" => "(c)"))
p(findlast("\xa9", "\xa9é"), split("aé\xa9b", "\xa9"), rsplit("é", "\xc3"), count("\x82", "€\x82"))
p(findnext("ab", "éab", 2), findprev("ab", "éab", 5), findprev("ab", "éab", 9))

subjects = ("ab\xffc\n", "\xa9a b\xe2\x82", "é\xc0\x80é", chop("é\xffa\xff\xff"; head = 1))
for regex in (r"^", r"$", r"^."m, r"\A.", r".\z", r".\Z", r"\G.", r"\w+", r"[^a]", r"(?<!a).", r"")
    p(regex, (replace(s, regex => s"<\0>") for s in subjects)...)
end

# Long subjects are examined once, whichever takes its turn with a regex, and whole or in part.
const WORD = r"\w+"
words(s) = count(Returns(true), eachmatch(WORD, s))
nested(s) = count(m -> occursin(WORD, uppercase(m.match)^100), eachmatch(WORD, s))
long = "ab cé "^300
p(words(long * "\xff" * long), nested(long), words(SubString(long * "\xe9x" * long, 8, 2501)))
p(sum(_ -> (GC.gc(false); words("é"^200 * "\xffa") + words("a"^200 * " é "^67)), 1:3))
