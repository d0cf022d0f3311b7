# What C gets for less usual arguments, and what comes back.
attempt(f) = try f() catch e; typeof(e) end
p(values...) = println(join(map(repr, values), " "))

mutable struct Quotient
    whole::Cint
    rest::Cint
end
swapped(q::Quotient) = Quotient(q.rest, q.whole)

function mutable_structs()
    q = ccall(:div, Quotient, (Cint, Cint), 7, 2)
    p(q, ccall(:labs, Int, (Quotient,), q))
    p(ccall(@cfunction(swapped, Quotient, (Quotient,)), Quotient, (Quotient,), q))
    p(ccall(@cfunction(identity, Ref{Quotient}, (Ref{Quotient},)), Ref{Quotient}, (Ref{Quotient},),
            q) === q)
    p(ccall(:memset, Ref{Quotient}, (Ref{Quotient}, Cint, Csize_t), q, 0, 4) === q, q)
    memory = Cint[1, 2, 3, 4]
    GC.@preserve memory begin
        address = Ptr{Quotient}(pointer(memory))
        second = unsafe_load(address, 2)
        unsafe_store!(address, Quotient(5, 6), 2)
        p(second, memory)
    end
end

length_at(x) = Int(ccall(:strlen, Csize_t, (Ptr{UInt8},), x))

function bytes()
    p(length_at(:abc), length_at(SubString("abcd", 2, 3)), length_at(Ref((0x01, 0x00))),
      length_at(UInt8[1, 2, 0]'), length_at(reshape(view(UInt8[1, 2, 3, 4, 0], 2:5), 2, 2)),
      attempt(() -> length_at(view(UInt8[1, 2, 3, 0], [2, 4]))))
    p(ccall((:abs,), Cint, (Cint,), -1),
      ccall(@cfunction(-, Int128, (Int128,)), Int128, (Int128,), 1))
end

words(list::Ptr{Cstring}) = (unsafe_string(unsafe_load(list, 2)), unsafe_load(list, 3) == C_NULL)
corner(rows::Ptr{Ptr{Int}}) = unsafe_load(unsafe_load(rows, 2), 2)

function lists()
    callback = @cfunction(words, Any, (Ptr{Cstring},))
    p(ccall(callback, Any, (Ptr{Cstring},), ["a", "b"]),
      ccall(callback, Any, (Ref{Cstring},), ["c", "d"]),
      ccall(callback, Any, (Ptr{Ptr{UInt8}},), ["e", "f"]))
    p(ccall(@cfunction(corner, Int, (Ptr{Ptr{Int}},)), Int, (Ptr{Ptr{Int}},), [[1, 2], [3, 4]]))
end

mutable_structs()
bytes()
lists()
