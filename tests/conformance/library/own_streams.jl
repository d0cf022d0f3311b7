# Streams of a program's own, marks and queues, formats other than plain text, and colours.
line(values...) = println(join(map(repr, values), " "))
failure(f) = try f() catch e; typeof(e) end

struct Shouting <: IO
    out::IOBuffer
end
Base.write(io::Shouting, byte::UInt8) = write(io.out, 0x61 <= byte <= 0x7a ? byte - 0x20 : byte)
io = Shouting(IOBuffer())
println(io, "text ", :name, ' ', [1.5], (a = "é",))
show(IOContext(io, :compact => true), 1 / 3)
line(write(io, "ab", 0x63, Int16(0x6465)), String(take!(io.out)))

mutable struct Counting <: IO
    calls::Int
end
Base.write(io::Counting, ::UInt8) = 1
Base.unsafe_write(io::Counting, ::Ptr{UInt8}, n::UInt) = (io.calls += 1; Int(n))
counting = Counting(0)
line(write(counting, "hello"), write(counting, [1, 2]), counting.calls)

struct Source <: IO
    bytes::Vector{UInt8}
end
Source(s::String) = Source(Vector{UInt8}(s))
Base.eof(io::Source) = isempty(io.bytes)
Base.read(io::Source, ::Type{UInt8}) = eof(io) ? throw(EOFError()) : popfirst!(io.bytes)
Base.peek(io::Source, ::Type{UInt8}) = io.bytes[1]
source = Source("é1,two\r\nabcdefgh\nrest")
line(read(source, Char), readuntil(source, ','), readline(source), read(source, UInt16), read(source, 2))
line(readlines(source), read(Source("all"), String), failure(() -> read(Source("a"), Int)))
struct Mute <: IO end
line(failure(() -> print(Mute(), "a")), failure(() -> read(Mute(), UInt8)))

buffer = IOBuffer("  # note\n  word more")
line(position(skipchars(isspace, buffer; linecomment = '#')), mark(buffer), readuntil(buffer, ' '))
line(ismarked(buffer), reset(buffer), ismarked(buffer), unmark(buffer), failure(() -> reset(buffer)))
bytes = zeros(UInt8, 2)
line(bytesavailable(buffer), readbytes!(buffer, bytes, 3), bytes, join(readeach(buffer, Char)))
line(isreadable(buffer), iswritable(buffer), isreadonly(buffer), readavailable(IOBuffer("ab")))
line(String(take!(copyuntil(copyline(IOBuffer(), IOBuffer("a\nb")), IOBuffer("c,d"), ','))))
queue = PipeBuffer()
for i in 1:3
    print(queue, "line ", i, "\npart ")
    line(readline(queue), peek(queue, Char))
end
line(String(take!(queue)), eof(queue), failure(() -> seek(queue, 1)))

struct Swatch end
Base.show(io::IO, ::MIME"text/html", ::Swatch) = print(io, "<b>swatch</b>")
Base.show(io::IO, ::MIME"image/png", ::Swatch) = write(io, 0x89, "PNG")
line(repr("text/html", Swatch()), repr(MIME("image/png"), Swatch()), repr("text/plain", Swatch()))
line(showable("text/html", Swatch()), showable("text/html", 1), showable(MIME"text/plain"(), 1))
line(istextmime.(["text/csv", "image/png", "image/svg+xml", "application/json"]))
line(repr("text/html", html"<i>"), repr("text/html", HTML(io -> print(io, 1))), Text("a b"), text"c")
line(failure(() -> repr("text/html", 1)), failure(() -> display("image/png", Swatch())))
display("text/html", Swatch())

struct Gallery <: AbstractDisplay end
Base.display(::Gallery, x::Swatch) = println("hung")
pushdisplay(Gallery())
foreach(display, (Swatch(), [1, 2]))
line(popdisplay(), displayable("text/html"), displayable("image/png"))
display(TextDisplay(stdout), Swatch())

styled(args...; style...) = sprint(io -> printstyled(io, args...; style...); context = :color => true)
line(styled("a", 1; color = :red), styled("a\n\nb\n"; color = :light_blue, bold = true), styled("a"))
line(styled(1; color = 208, underline = true, italic = true, reverse = true), styled("x"; color = :bold))
line(styled("a"; color = :nonsense), styled("a"; bold = true), styled("a"; color = :light_black))
printstyled("plain\n"; color = :green)
