# Copying, moving, linking and walking files, and what the system records of them.
line(values...) = println(join(map(repr, values), " "))
failure(f) = try f() catch e; typeof(e) end

line(splitpath("/a//b/c.txt"), splitpath("a/"), splitpath(""), isdirpath("a/."), splitdrive("/a"))
line(relpath("/a/b/c", "/a/d"), relpath("/a", "/a"), relpath("/a", "/a/b/c"), relpath("x/y"))
withenv("HOME" => "/home/someone", "VITRO_UNSET" => nothing) do
    line(homedir(), expanduser("~/a"), expanduser("a~"), contractuser("/home/someone/a/b"))
end

mktempdir() do top
    cd(top) do
        line(pwd() == realpath(top))
        mkpath("tree/b/deep"); mkdir("tree/a"); write("tree/b/one", "12345"); touch("tree/two")
        symlink("b", "tree/link"); hardlink("tree/b/one", "same")
        foreach(line, walkdir("tree"))
        line(first.(walkdir("tree"; topdown = false)), first.(walkdir("tree"; follow_symlinks = true)))
        line(islink("tree/link"), readlink("tree/link"), relpath(realpath("tree/link/one")))
        status = stat(chmod("same", 0o640))
        line(status.size, status.nlink, filemode(status), uperm("same"), gperm("same"), isfile(status))
        line(abs(mtime("same") - time()) < 60, mtime("absent"), ispath(stat("absent")), isdir(lstat("tree/link")))
        line(samefile("same", "tree/b/one"), isexecutable("same"), isreadable("same"), ischardev("/dev/null"))
        line(cp("tree", "copy"), islink("copy/link"), read("copy/b/one", String), filemode("copy/b/one"))
        line(islink(joinpath(cp("tree", "flat"; follow_symlinks = true), "link")), mv("flat", "moved"))
        line(failure(() -> cp("same", "copy")), failure(() -> mv("same", "copy")))
        line(failure(() -> cp("same", "tree/b/one"; force = true)), failure(() -> cp("absent", "new")))
        line(cp("same", "copy"; force = true), read("copy", String), mv("tree", "moved"; force = true))
        line(readdir(), readdir("moved"))
        line(failure(() -> cd("absent")), failure(() -> readlink("same")), failure(() -> touch("absent/a")))
        line(failure(() -> collect(walkdir("absent"))), isempty(collect(walkdir("absent"; onerror = identity))))
        write("script.jl", "twice(x) = 2x\ntwice(length(ARGS))")
        line(evalfile(abspath("script.jl"), ["a", "b"]), include_string(Main, "x = 1\nx + 1"))
        redirect_stdio(() -> print(uppercase(readline())); stdin = "script.jl", stdout = "out")
        line(read("out", String))
    end
end
kept = mktemp() do path, io
    write(io, "a\nb")
    line(mark(seekstart(io)), readline(io), reset(io), stat(io).size, filemode(path))
    path
end
line(ispath(kept), Sys.islinux(), Sys.isunix(), Sys.iswindows(), Sys.WORD_SIZE, Sys.CPU_THREADS >= 1)
line(Sys.which("no such program"), basename(Sys.which("sh")), Sys.free_memory() <= Sys.total_memory())
line(Libc.strerror(Libc.ENOENT), Libc.strftime("%Y", 2e8), getpid() > 0, !isempty(gethostname()))
line(failure(() -> systemerror("closing", ccall(:close, Cint, (Cint,), -1) != 0)))

atexit(() -> println("registered first"))
atexit(status -> println("registered last, status ", status))
