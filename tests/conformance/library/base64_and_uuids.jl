# Base64, and universally unique identifiers.
using Base64, UUIDs, Random
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

p([base64encode("foobar"[1:n]) for n in 0:6], base64encode(UInt8[0xfb, 0xff]), base64encode("a", 0x62), base64encode(print, 12, "é"))
p(String(base64decode("Zm9v\r\nYmE=")), base64decode(""), base64decode(base64encode(UInt8.(0:255))) == 0:255)
p(thrown(() -> base64decode("Z")), thrown(() -> base64decode("Z===")), stringmime("text/plain", [1]))
io = IOBuffer()
pipe = Base64EncodePipe(io)
print(pipe, "Hello", 1)
write(pipe, 0x21)
close(pipe)
p(read(Base64DecodePipe(seekstart(io)), String), String(take!(io)))

id = UUID("123E4567-e89b-12d3-a456-426614174000")
p(id, string(id), id.value, UInt128(id) == id.value, UUID(1), uuid_version(id), id == UUID(id.value), UUID(1) < id, [id])
p(tryparse(UUID, "123"), thrown(() -> UUID("123e4567-e89b-12d3-a456-42661417400g")), parse(UUID, string(id)) === id)
p(map(uuid_version, (uuid1(), uuid4(), uuid7(), uuid4(Xoshiro(1)))), uuid4() == uuid4(), uuid4(Xoshiro(1)) == uuid4(Xoshiro(1)))
p(uuid5(UUIDs.namespace_dns, "example.org"), uuid5(id, "é"^70), string(uuid4())[20] in "89ab")
