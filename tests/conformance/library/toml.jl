# Reading and writing TOML.
using TOML, Dates
described(table::AbstractDict) = "{" * join(("$(repr(k)): $(described(table[k]))" for k in sort!(collect(keys(table)))), ", ") * "}"
described(items::Vector) = "$(eltype(items))[" * join(map(described, items), ", ") * "]"
described(x) = "$(repr(x))::$(typeof(x))"

documents = [
    "", "# only a comment", "a = 1\r\n\r\n[b]\r\nc = 'x' # note\r\n",
    "ints = [+1, -0, 1_000]\nhex = 0xdead_beef\noct = 0o17\nbin = 0b101\nsmall = 0x1",
    "big = 9223372036854775808\nhuge = 1234567890123456789012345678901234567890123",
    "floats = [1.5, -2e-3, 6.02E+23, 1_0.0_1, inf, -inf, +nan, -0.0]",
    "a = \"tab\\t quote\\\" \\u00e9 \\U0001F600 \\\\\"\nb = 'C:\\dir'\n\"é k\" = \"\"\n'' = 1",
    "a = \"\"\"\none\n  two \\\n   three\"\"\"\nb = '''\nraw\\n 'x' '''\nc = \"\"\"say \"hi\" \"\"\"",
    "d = 1979-05-27\nt = 07:32:00.5\nl = 1979-05-27T07:32:00\nz = 1979-05-27 07:32:00.999999Z",
    "a = []\nb = [[1, 2], ['x']]\nc = [1, 2.0]\nd = [\n  1, # one\n  2,\n]\ne = [{x = 1}, {y.z = 2}]\nf = [true]\ng = [1979-05-27]",
    "a.b.c = 1\na . d = 2\n[x.\"y z\".w]\n[x]\nk = {}\n1.2 = 3",
    "[[fruit]]\nname = 'apple'\n[fruit.skin]\ncolor = 'red'\n[[fruit.kind]]\nn = 1\n[[fruit]]\n[[fruit.kind]]\nn = 2",
    "[a]\nb.c = 1\n[a.b.d]\ne = 2",
]
for text in documents
    table = TOML.parse(text)
    println(described(table))
    again = TOML.parse(sprint(TOML.print, table))
    isequal(again, table) || println("changed by printing")
end

mistakes = [
    "a = 1\na = 2", "[a]\n\n[a]", "\na = ", "a = 1 b = 2", "a = \"open", "a = 01", "\n\na = 1__0", "a = 1.",
    "a = .5", "a = [1 2]", "a = {b = 1}\n[a.c]", "a = {b = 1}\na.c = 2", "a = [1]\n[[a]]", "[[a]]\n[a]", "= 1", "a b = 1",
    "a = tru", "a = \"\\q\"", "a = 2021-02-30", "a = 25:00:00", "[a", "a = 1\n[a.b]", "a = {b = 1,}", "a = -0x1",
    "a = \"\\ud800\"", "a = 1e", "a = 1_",
]
for text in mistakes
    problem = TOML.tryparse(text)
    println(repr(text), " ", problem isa TOML.ParserError ? problem.line : "accepted")
end
println(try TOML.parse("a") catch e; e isa TOML.ParserError end)

data = Dict("name" => "a \"b\"\n\e", "n" => 0x0f, "x" => [1.0, -Inf, NaN, 1e20], "when" => DateTime(2020, 1, 2, 3, 4, 5),
            "day" => Date(2020), "at" => Time(1, 2, 3), "odd key" => true, "empty" => Dict(), "none" => [],
            "mixed" => [1, Dict("a" => 2)], "outer" => Dict("inner" => Dict("k" => 1, :s => 2), "z" => 0),
            "only" => Dict("tables" => Dict("k" => 1)),
            "rows" => [Dict("a" => 1, "sub" => Dict("b" => 2)), Dict("a" => 2, "list" => [Dict("c" => 3)])])
TOML.print(data; sorted = true, by = string)
TOML.print(x -> x isa Symbol ? String(x) : [x.re, x.im], stdout, Dict("a" => [:b, 1im]))
println(try TOML.print(devnull, Dict("a" => nothing)) catch e; typeof(e) end)
inline = Dict("k" => 1)
TOML.print(Dict("a" => inline); inline_tables = Base.IdSet{Dict{String}}([inline]))
path = joinpath(mktempdir(), "settings.toml")
open(io -> TOML.print(io, Dict("a" => [1, 2])), path, "w")
println(TOML.parsefile(path), " ", TOML.tryparsefile(path) == TOML.parse(TOML.Parser(), IOBuffer("a = [1, 2]")))
println(try TOML.parsefile(path * "x") catch e; typeof(e) end)
TOML.print(Dict("masks" => Any[0x10, 0x0123, UInt64(0), 0x12345, typemax(UInt64)]))
println(TOML.parse("# lines that end in CR\ra = 1\r[b]\rc = 2\r") == Dict("a" => 1, "b" => Dict("c" => 2)))
