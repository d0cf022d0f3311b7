# Command literals, pipelines and child processes.
line(values...) = println(join(map(repr, values), " "))
failure(f) = try f() catch e; typeof(e) end

name, files = "two words; \$(echo no) 'q\"", ["a b", "c"]
line(`echo $name`.exec, `cat $files.txt -n$(1:2) "$(1 + 1) x" 'a $b' \$c d\ e ''`.exec, `a $([]) b`)
line(`echo $name ""`, `$(Cmd(["ls", "-l"])) é$(:x)`, :(`a $b`), `a` == `a`, collect(`a b`), ```x "y"
     z```)
line(setenv(`a`, "K" => 1; dir = "/"), pipeline(`a`, `b`), `a` & `b`, Base.shell_split("a 'b c' \"\""))
line(failure(() -> `$nothing`))
print(read(`printf '%s|' $name $files`, String), "\n")
run(`echo after what was printed`)
line(readchomp(pipeline(`printf 'b\na\nc\n'`, `sort`, `head -n 2`)), readlines(`seq 3`), read(`printf a`))
line(success(`true`), success(`sh -c 'echo hidden; exit 3'`), run(ignorestatus(`sh -c 'exit 3'`)).exitcode)
for attempt in (() -> run(`false`), () -> read(`sh -c 'kill $$'`), () -> run(`no-such-program a`),
                () -> run(pipeline(`false`, `sh -c 'exit 2'`)), () -> readlines(`false`), () -> run(``))
    try attempt() catch e; println(sprint(showerror, e)) end
end
show_variable = `sh -c 'echo "[$A$B]"'`
withenv("B" => "b") do
    line(readchomp.([show_variable, setenv(show_variable, "A" => "a"), addenv(show_variable, "A" => "a")]))
end
line(readchomp(Cmd(`pwd`; dir = "/")))

mktempdir() do top
    path = joinpath(top, "out")
    run(pipeline(`echo one`, path))
    run(pipeline(`sh -c 'echo two >&2'`; stderr = path, append = true))
    line(read(pipeline(path, `tr a-z A-Z`), String))
end
out, err = IOBuffer(), IOBuffer()
run(pipeline(`sh -c 'cat; echo oops >&2'`; stdin = IOBuffer("x"^200_000), stdout = out, stderr = err))
line(length(take!(out)), String(take!(err)))
open(`sort`, "w", stdout) do io
    println(io, "pear\napple")
end
echo = open(`cat`, "r+")
println(echo, "ping")
line(readline(echo), process_running(echo))
close(echo.in)
line(eof(echo), success(echo), echo)
pipe = Pipe()
run(pipeline(`echo piped`; stdout = pipe))
close(pipe.in)
line(read(pipe, String))
sleeper = run(`sleep 60`; wait = false)
kill(sleeper)
wait(sleeper)
line(process_exited(sleeper), sleeper.termsignal, success(sleeper))
deaf = open(`true`, "w")
wait(deaf)
line(failure(() -> write(deaf, "x"^100_000)))

original = stdout
reader, writer = redirect_stdout()
println("captured")
redirect_stdout(original)
close(writer)
line(read(reader, String))

sleeper = run(`sleep 20`; wait = false)
kill(sleeper)
wait(sleeper)
println(Base.process_signaled(sleeper), " ", Base.process_signaled(run(`true`)))
