# Less usual arguments to buffers, files and contexts.
attempt(f) = try f() catch e; typeof(e) end
p(values...) = println(join(map(repr, values), " "))
text(io) = String(take!(io))
saved(contents) = (path = tempname(); write(path, contents); path)
opened(contents, mode = "r") = open(saved(contents), mode)

# A limit on a buffer's size
io = IOBuffer(maxsize = 4)
p(write(io, "abc"), write(io, 'é'), write(io, 0x01), text(io), write(io, 1), take!(io))
p(print(io, 12345678), attempt(() -> truncate(io, 5)), write(copy(io), "a"), io)
p(attempt(() -> IOBuffer(maxsize = -1)), attempt(() -> IOBuffer(UInt8[1, 2]; maxsize = 1)))
io = IOBuffer(UInt8[1, 2]; read = true, write = true, maxsize = 3)
p(write(io, "abcdef"), filesize(io), text(io))

# A buffer shares its vector
for indices in (2:3, 1:2:5, [5, 1])
    bytes = UInt8[1, 2, 3, 10, 5]
    reader = IOBuffer(view(bytes, indices))
    writer = IOBuffer(view(bytes, indices); read = true, write = true)
    p(write(writer, 0x09), position(writer), read(writer), bytes, peek(reader), readline(reader))
end
bytes = UInt8[1, 2, 3]
io = IOBuffer(bytes; read = true, write = true)
p(copy(take!(io)), write(io, "x"), bytes, attempt(() -> write(io, io)))

# Binary values
struct Flagged
    flag::Bool
    count::Int8
end
items = read!(IOBuffer("\x02\x05\x03\x06"), Vector{Flagged}(undef, 2))
p(items, sum(item -> item.flag, items), read!(IOBuffer("\x02\xff"), [true, false]))
p(read!(IOBuffer("\x01\x07"), view(items, 2:2)), read!(IOBuffer("ab"), Ref(Int16(0)))[])
io = IOBuffer()
p(write(io, Int8(1) // Int8(2), Ref(0x0304), Ptr{Int}(5)), read(seekstart(io), Rational{Int8}),
  read(io, UInt16), read(io, Ptr{Int}))

for source in (IOBuffer, opened)
    local io = source("abc")
    p(attempt(() -> read(io, Int32)), position(io), peek(io, UInt16), read(io, String))
    p([readuntil(source("aé€b\xa9c"), delimiter) for delimiter in ('\xa9', "\xa9", '\xe2', '€')])
    p(readuntil(source("aabc"), UInt8[0x61, 0x62]), readuntil(source("abc"), ['b']; keep = true))
    p(countlines(source("a,b,c"); eol = ','),
      readlines(source("\ufeffa\r\nb\rc\n\xff\0\r")))
    # Across the end of a file's buffer
    io = source("a"^4095 * "€bcdefghi\n" * "x"^9000)
    read(io, 1), read(io, 4094)
    p(peek(io, Char), peek(io, Int), position(io), readline(io), length(readline(io)), eof(io))
end

# Reading and writing one file
io = opened("abcdef", "r+")
p(read(io, Char), write(io, "X"), read(io, Char), position(skip(io, 1)),
  read(seekstart(io), String))
io = opened("abc", "a+")
p(position(io), write(io, "d"), write(seekstart(io), "X"), read(seekstart(io), String))
p(read(opened("abc"), 2; all = false), read(open(saved("a"), "r"; lock = false), String))
p(attempt(() -> filesize("a"^300)), attempt(() -> mkdir(tempname(); mode = 0o1777)))

context = IOContext(IOBuffer("é"), :a => 1, :b => 2)
p((:a => 1) in context, (:a => 2) in context, sort(collect(keys(context))), get(context, "a", 0),
  peek(context, Char))
ENV["LINES"], ENV["COLUMNS"] = "10", "33"
p(displaysize(IOBuffer()))
delete!(ENV, "TMPDIR")
ENV["TMP"] = "/var/tmp"
p(tempdir())
