# A task that waits for a pipe lets the others run, so more can pass than the pipe holds.
text = "a line of text\n"^20_000
echo = open(`cat`, "r+")
reader = @async read(echo, String)
write(echo, text)
close(echo.in)
println(fetch(reader) == text, success(echo))

out = Pipe()
child = run(pipeline(`seq 30000`; stdout = out); wait = false)
close(out.in)
lines = @async readlines(out)
wait(child)
println(length(fetch(lines)), " ", fetch(lines)[end])

original = stdout
from, to = redirect_stdout()
captured = @async read(from, String)
print(text)
foreach(print, 1:20_000)
redirect_stdout(original)
close(to)
println(length(fetch(captured)), asyncmap(n -> readchomp(`echo $n`), 1:3))
