# A saved `stdout` keeps its destination, and temporary names are each one's own.
attempt(f) = try f() catch e; typeof(e) end

function captured(f)
    path = tempname()
    open(file -> redirect_stdout(() -> f(file), file), path, "w")
    return read(path, String)
end

const terminal = stdout
progress(i) = println(terminal, "progress ", i)
data(i) = print(i, " ")
for round in 1:3
    data(round)
    println(repr(captured(file -> for i in 1:2; data(i); progress(i) end)))
end

println(repr(captured() do file
    outer = stdout
    print(stdout === file, " ")
    print(file, "direct ")
    inner = captured(_ -> (print("inner"); print(outer, "outer "); progress(3)))
    redirect_stdout(() -> (print("lost"); print(outer, "kept ")), devnull)
    redirect_stdout(() -> progress(4), terminal)
    redirect_stderr(() -> print(stderr, "error "), stdout)
    display([inner])
    print(inner)
end))
println(stdout === terminal)

path = tempname()
file = open(path, "w+")
returned = redirect_stdout(file)
redirect_stdout(stdout)
print("lasting")
place = position(file)
redirect_stdout(terminal)
println(returned === file, " ", place, " ", read(seekstart(file), String))
close(file)
println(attempt(() -> redirect_stdout(() -> 1, file)), " ", stdout === terminal)

names = [tempname() for i in 1:100]
println(allunique(basename.(names)), " ", all(==(tempdir()), dirname.(names)), " ",
        any(ispath, names))
mktempdir() do folder
    name = tempname(folder; suffix = ".csv", cleanup = false)
    println(dirname(name) == folder, " ", occursin(r"^jl_\w{10}\.csv$", basename(name)))
    println(attempt(() -> tempname(joinpath(folder, "absent"))))
    println(occursin(r"^run\w{6}$", basename(mktempdir(folder; prefix = "run"))))
end
