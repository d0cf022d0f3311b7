# A BufferStream makes its reader wait for its writer.
stream = Base.BufferStream()
reader = @async (readline(stream), read(stream, Int32), peek(stream), read(stream, String))
print(stream, "first ")
yield()
println(istaskdone(reader))
println(stream, "line")
write(stream, Int32(7), 0x41, "é")
println(stream)
close(stream)
println(fetch(reader), " ", eof(stream), " ", isopen(stream))
try write(stream, "more") catch e; println(typeof(e)) end

println(asyncmap!(x -> (yield(); 2x), zeros(3), 1:3; ntasks = 2))
