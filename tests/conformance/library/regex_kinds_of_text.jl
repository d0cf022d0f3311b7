# One regex must match alike in ASCII, in other valid text, and in parts of either.
found(regex, s) = [m.match for m in eachmatch(regex, s)]

const TEXT = "Kelvin's 12 °K: é_1 + $(Char(0x212a))\t\x1c~"
for regex in [r"\w+", r"\s", r"\d+\b", r"k"i, r"\u212a"i, r"\u00e9", r"é"i, r"[[:upper:]]+"i,
              r"[[:punct:]]", r"\p{Lu}", r"[^\W\d]{2}", r"\xb0"]
    for s in (TEXT, filter(isascii, TEXT), SubString(TEXT, 1, 11), SubString(TEXT, 13), TEXT)
        print(join(found(regex, s), '|'), "; ")
    end
    println()
end

# Each substitution sees its own rule's groups, wherever that search began.
println(replace("ab xb ab", r"(a)\K(b)" => s"<\1\2>"))
println(replace("ab 12 ab", r"(a)\K(b)" => s"<\1\2>", r"(\d)(\d)" => s"\2\1", ' ' => '_'))
println(replace("a1 b2", r"([a-z])" => s"\1\1", r"\d" => d -> match(r"(x)?(.)", d)[2]^2))

# Counting characters agrees with iterating over them, in any malformed text.
const BYTES = [0x41, 0x80, 0xbf, 0xc3, 0xe2, 0xf0, 0xf8]
words = [String([a, b, c, d]) for a in BYTES, b in BYTES, c in BYTES, d in BYTES]
println(sum(length, words), " ", length(join(words)), " ", count(Returns(true), join(words)))
