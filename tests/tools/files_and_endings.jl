# A copy or a move that fails loses nothing, and a program ends in good order.
using Test

tree(root) = sort([relpath(joinpath(d, f), root) for (d, _, files) in walkdir(root) for f in files])

mktempdir() do top
    cd(top) do
        mkpath("a/inner")
        write("a/inner/x", "x")
        write("b", "b")
        symlink("a", "link")
        symlink("absent", "a/dangling")
        before = tree(".")
        @testset "$move $from $to" for move in (cp, mv), (from, to) in [
            "absent" => "b", "a" => "a/inner/deeper", "a/inner" => "a", "a/inner/x" => "link/inner",
            "a" => "link/new", "link/inner/x" => "a", "b" => "absent/b", "b" => "."]
            @test_throws Union{ArgumentError,Base.IOError,SystemError} move(from, to; force = true)
            @test tree(".") == before
        end
        @testset "a copy that fails halfway" begin
            @test_throws SystemError cp("a", "b"; force = true, follow_symlinks = true)
            @test tree(".") == before && read("b", String) == "b"
        end
    end
end

@testset "a script finds its neighbours after cd" begin
    mktempdir() do top
        write(joinpath(top, "main.jl"), "cd(\"/\")\n(@__DIR__, include(\"other.jl\"))")
        write(joinpath(top, "other.jl"), "42")
        vitro = joinpath(Sys.BINDIR, "vitro")
        @test readchomp(Cmd(`$vitro -E 'include("main.jl")'`; dir = top)) == repr((realpath(top), 42))
    end
end

@testset "exit hooks: $code" for (code, output, status) in [
    ("atexit(print); exit(3)", "3", 3), ("atexit(print); error()", "1", 1),
    ("atexit(print); atexit(() -> exit(4))", "4", 4), ("atexit(print); atexit(error)", "0", 0),
    ("atexit(print); (@main)(args) = 5", "5", 5)]
    out = IOBuffer()
    command = ignorestatus(`$(joinpath(Sys.BINDIR, "vitro")) -e $code`)
    @test run(pipeline(command; stdout = out, stderr = devnull)).exitcode == status
    @test String(take!(out)) == output
end
