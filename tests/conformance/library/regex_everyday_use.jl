# Regexes as scripts use them: log lines, tokenizers, templates, and their printed forms.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

log = "2031-01-02 WARN disk=91%\n2031-01-03 INFO user=é\nbad line"
for line in eachline(IOBuffer(log))
    m = match(r"^(?<date>\S+) (?<level>[A-Z]+) (\w+)=(.*)$", line)
    m === nothing ? p(line) : p(m, m[:level], keys(m), length(m), m.offsets)
end
p([m.match for m in eachmatch(r"\d+\.?\d*|[-+*/()]", "3.5*(2-10)")], collect(eachmatch(r"(a)|b", "ab")))
p(map(m -> m[1], eachmatch(r"(\w)\w*", "red green")), Dict(m[1] => m[2] for m in eachmatch(r"(\w)=(\d)", "a=1")))
p(collect(match(r"(a)(b)?", "a")), something(match(r"x(\d)", "y"), ["none"])[1], match(r"a", "a") == match(r"a", "a"))
p(r"a" * r"b", r"a"i * "b.", r"a"i * r"b"im, r"ab"^2, r"a"xi, Regex("q\"\\\\"), s"\1-\g<n>", r"a".pattern)
p(occursin.(r"^a", ["ab", "ba"]), match.(r"\d", ["1", "x"]), replace.(["a b"], r"\s" => "_"), Set([r"a", r"a"]))
p(replace("ab", r"(a)" => s"\\\1\t"), replace("ab", "a" => s"\0\0"), replace("ab", r"(a)" => s"\1\1", r"(b)" => s"[\1]"))
p(thrown(() -> replace("a", r"a" => s"\2")), thrown(() -> match(r"a", "a")[:x]), thrown(() -> match(r"a", "a", 5)))
p(match(r"a", "\xff a").offset, match(r".", "\xffé").match, findall(r"aa", "aaa"; overlap = true), endswith("ab", r"a|ab"))
p(count(r"\w+", "word "^20_000), length(split("a, "^5_000, r",\s*")), typeof(match(r"a", "a")), match(r"\u00e9", "é"))
