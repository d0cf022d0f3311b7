# Ref cells, pointer arithmetic and the conversions that ccall makes.
p(xs...) = println(join(map(repr, xs), "  "))
attempt(f, xs...) = try f(xs...) catch e; nameof(typeof(e)) end

cell = Ref(1)
cell[] += 2.0
p(cell, cell[], Ref{Any}(), Ref{Real}(1), isassigned(Ref{String}()), attempt(setindex!, cell, 0.5), eltype(cell), cell isa Ref{Int})
p(in.(1:3, Ref([2])), collect(cell), length(cell), cell == Ref(3), convert(Ref{Float64}, 1))
items = Int32[10, 20, 30]
Ref(items, 2)[] = 21
GC.@preserve items begin
    start = pointer(items)
    unsafe_store!(start + 8, 31.0)
    p(items, unsafe_load(start, 2), (start + 4) - start, start < start + 1, unsafe_load(Ptr{UInt8}(start)))
end
p(C_NULL, Ptr{Int}(8) + 1, Int(Ptr{Int}(8) - 16), Ptr{Int}() == C_NULL, isequal(Ptr{Int}(), C_NULL), Cstring(C_NULL))
stop = Ref{Ptr{UInt8}}()
text = "12abc"
GC.@preserve text p(ccall(:strtol, Clong, (Cstring, Ref{Ptr{UInt8}}, Cint), text, stop, 10), unsafe_string(stop[]))
p(ccall(:strlen, Csize_t, (Cstring,), SubString(text, 2, 3)), ccall(:strlen, Csize_t, (Cstring,), :name))
p(ccall(:getenv, Cstring, (Cstring,), "no such variable") == C_NULL, unsafe_string(ccall(:strchr, Cstring, (Ptr{UInt8}, Cint), text, 'b')))
ccall(:memset, Ptr{Cvoid}, (Ref{Int32}, Cint, Csize_t), items, 0, 4)
ccall(:memcpy, Ptr{Cvoid}, (Ptr{Cvoid}, Ref{Int}, Csize_t), cell, 77, 8)
p(items, cell[])
