# Delimited and TOML files as people save them read like clean ones, and a mistake names its line.
using Test, DelimitedFiles, TOML, Dates

table(text, args...; options...) = readdlm(IOBuffer(text), args...; options...)

const AS_SAVED = [text -> replace(text, "\n" => "\r\n"), text -> "\ufeff" * text, chomp,
                  text -> "\n" * text * "  \n\n", text -> "\ufeff" * replace(chomp(text), "\n" => "\r\n")]

@testset "delimited files" begin
    clean = "\"name\",n\n\"Lée, A\",1\nKim,\"2.5\"\n"
    for saved in [AS_SAVED; text -> replace(text, "\n" => "\r")]
        @test table(saved(clean), ','; header = true) == (["Lée, A" 1; "Kim" 2.5], ["name" "n"])
        @test table(saved("1 2\n3 4\n"), Int) == [1 2; 3 4]
    end
    @test table("é→1\nü→2", '→') == ["é" 1; "ü" 2]
    @test table("a,\xe9\n\x80,2", ',', String) == ["a" "\xe9"; "\x80" "2"]
    @test_throws "line 4: cannot read \"x\" in column 2 as Int64" table("1,2\r\n\r\n3,4\r\n5,x", ',', Int)
    @test_throws "line 2: expected 2 columns, but found 1" table("1,2\n3\n", ',', Int)
    @test_throws "line 2: a quoted cell has no closing quote" table("a,b\n\"c,d\ne,f\n", ',')
    @test_throws "line 3: unexpected 'x' after a closing quote" table("\"a\nb\"\n\"c\"x", ',')
    @test_throws "UTF-16" table("\xff\xfe1\0")
end

@testset "TOML" begin
    clean = "# title\n[a]\ntext = \"\"\"\none\ntwo\"\"\"\nlist = [\n  1, # one\n]\n"
    for saved in AS_SAVED
        @test TOML.parse(saved(clean)) == Dict("a" => Dict("text" => "one\ntwo", "list" => [1]))
    end
    @test TOML.parse("t = 1979-05-27T00:32:00-07:00")["t"] == DateTime(1979, 5, 27, 7, 32)
    @test TOML.parse("n = 9223372036854775807")["n"] === typemax(Int64)
    @test_throws "none:2:5 error: this string has no closing quote" TOML.parse("a = 1\r\nb = 'x\r\nc = 2")
    @test_throws "none:3:1 error: \"a\" is already defined" TOML.parse("a = 1\n\na = 2")
    @test_throws "a string needs quotes\n  name = no\n         ^" TOML.parse("name = no")
    @test_throws "none:2:6 error: the text is not UTF-8" TOML.parse("\na = \"\xe9\"")
    @test_throws "none:1:5 error: 1e999 is out of range" TOML.parse("a = 1e999")
    path = joinpath(mktempdir(), "bad.toml")
    write(path, "[a]\nb = [1 2]\n")
    @test_throws "$path:2:8 error: expected ',' or ']', but found '2'" TOML.parsefile(path)
end

@testset "a range of months ends at or before its stop" begin
    @test collect(Date(2024, 1, 31):Month(1):Date(2024, 3, 30)) == [Date(2024, 1, 31), Date(2024, 2, 29)]
end
