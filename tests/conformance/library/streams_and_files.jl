# Streams beyond the basics: modes, seeking, binary data, redirection, the environment.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

io = IOBuffer(; append = true)
write(io, "ab")
p(read(io, Char), write(io, "c"), read(io, String))
io = IOBuffer(UInt8[1, 2, 3, 4])
p(read!(io, zeros(UInt8, 3)), thrown(() -> read!(io, zeros(UInt8, 3))), position(seekstart(io)), peek(io, UInt16))
p(readuntil(IOBuffer("aabab!"), "ab!"), readuntil(IOBuffer("a€b"), '€'; keep = true), readuntil(IOBuffer("ab"), 0x62))
p(sprint(join, 1:3, ", ", " or "), sprint(write, "a", 'b', 0x63, :d), sprint(println, 1, 2), write(devnull, "abc"))
context = IOContext(IOContext(IOBuffer(), :a => 1, :b => 2), :a => 3)
p(context[:a], get(context, :b, 0), haskey(context, :c), get(stdout, :nothing_here, 7))
p(repr([1 / 3]; context = :compact => true), repr(MIME("text/plain"), 'é'), repr("text/plain", "a"), MIME"text/plain"())

mktempdir() do dir
    path = joinpath(dir, "data")
    open(path, "w+") do f
        write(f, Int32[1, 2], 2.5, 'é', true)
        seekstart(f)
        p(read!(f, zeros(Int32, 2)), read(f, Float64), peek(f, Char), read(f, Char), read(f, Bool), eof(f))
        seek(f, 0)
        p(read(f, UInt8), write(f, 0x07), position(f), read(f, 2), position(seekend(f)))
    end
    p(read(path, Int32), filesize(path), read(path, 2))
    open(f -> println(f, "one"), path; write = true)
    open(f -> println(f, "two"), path; append = true)
    open(f -> print(f, "O"), path; read = true, write = true)
    p(readlines(path), readlines(path; keep = true), open(readline, path), countlines(path))
    open(path) do f
        header = readline(f)
        p(header, [line for line in eachline(f)], thrown(() -> write(f, "x")), isopen(f))
    end
    write(path, "x"^5000, "\n", "y"^3)
    p(length(read(path, String)), length.(readlines(path)), length(read(path, 3000)))
    p(length([first(eachline(path)) for _ in 1:300]))

    result = open(path, "w") do f
        redirect_stdout(f) do
            println("captured")
            redirect_stdout(() -> println("lost"), devnull)
            @show 1 + 1
        end
    end
    p(result, read(path, String), thrown(() -> redirect_stdout(() -> error("stop"), devnull)))
    p(thrown(() -> open(path, "z")), thrown(() -> open("a\0b")), thrown(() -> open(dir, "w")))
    p(thrown(() -> mkdir(dir)), thrown(() -> rm(dir)), thrown(() -> rm(path * "x")), thrown(() -> readdir(path)))
    p(isfile(dir, "data"), isdir(path), ispath(joinpath(path, "below")), filesize(path * "x"))
    p(mkpath(joinpath(dir, "a/b/")) == joinpath(dir, "a/b/"), isdir(dir, "a", "b"))
end
p(abspath("x") == joinpath(pwd(), "x"), abspath("/a/../b/./c/"), abspath("/a/.."), abspath("/a//b", "c"))
p(dirname.(["/a", "/", "a//b", "a/b/", ""]), splitext.(["a.", "..a", ".a.b", "d/.e", ""]))
p(normpath.(["a/b/..", "../a", "a/../..", ".", "", "/..", "a/."]), joinpath(["a", "b"]), joinpath("", "a"))
ENV["VITRO_TEST_VALUE"] = 12
p(ENV["VITRO_TEST_VALUE"], haskey(ENV, "VITRO_TEST_VALUE"), "VITRO_TEST_VALUE" in keys(ENV), Dict(ENV)["VITRO_TEST_VALUE"])
delete!(ENV, "VITRO_TEST_VALUE")
p(get(ENV, "VITRO_TEST_VALUE", nothing), thrown(() -> ENV["VITRO_TEST_VALUE"]), ARGS, typeof(time()), typeof(time_ns()))
p(GC.gc(), unsafe_string(pointer("héllo"), 3), unsafe_string(pointer("abc", 2)), unsafe_load(pointer("a")))
io = IOBuffer("a\nb\nc")
p(collect(zip(eachline(io), 1:1)), last(eachline(io)), write(IOBuffer(), trues(3), 1 + 2im), Symbol(UInt8[0x61]), b"a\xff")
