# Less usual arguments and keywords of everyday functions.
attempt(f) = try repr(f()) catch e; string(typeof(e)) end

@show sum(Any[Int8(100), 0x01, true]) sum(Any[Int8(100), Int8(100)]) prod(Any[Int8(100), 0x03])
@show sum(Int8[1, 2]; init = 0x01) accumulate(/, [1]) accumulate(/, [1 2]; dims = 1)
@show sortperm(1:3) reverse(1:3; dims = 1) factorial(true) nextpow(2, 0xff)
@show rem(-7 // 2, UInt(2)) mod(-7 // 2, UInt(2)) mod(UInt(7), 2 // 3) mod(-7 // 2, 2) rem(5, 3 // 2)
println(attempt(() -> nextpow(3, typemax(Int))), " ", attempt(() -> mod(1 // 2, 0)))
println(attempt(() -> ((a, b..., c) = (1,))), " ", attempt(() -> ((a, b..., c) = [1])))

@show sortslices([3 1; 1 2; 1 0]; dims = 1) sortslices([3 1 2; 1 2 0]; dims = 2, by = last)
@show permute!([10, 20, 30], [2, 3, 1]) invpermute!([10, 20, 30], [2, 3, 1])
@show sort([1, 3, 2]; order = Base.Order.Reverse) sortperm([1, 3, 2]; order = Base.Reverse, rev = true)
@show strides(zeros(2, 3, 4)) strides(view(zeros(4, 4), 1:2:3, :)) one(CartesianIndex(2, 3))
@show AbstractVector[Any[1], []] Vector{Any}[[1], []] Dict{Int,Vector}(1 => [])

bytes = UInt8[1, 2, 3]
io = IOBuffer(bytes; read = true, write = true)
write(io, 0x09)
@show bytes read(copy(io)) position(io)
write(io, "long enough to outgrow it")
@show length(take!(io)) take!(IOBuffer(UInt8[1]; write = true))
open(joinpath(mktempdir(), "file"), "w") do file
    write(file, "abc")
    flush(file)
    @show filesize(seek(file, 1)) position(file)
end
@show occursin(r"a", "ab"; offset = 1) sprint(showerror, ErrorException("x"), [])

# This match backtracks through megabytes, which are given back before its groups are read.
m = match(r"^(a|b)*(c)", "ab"^5000 * "c")
@show m.offsets match(r"(x)", "x")[1]

macro record(name)
    :(Base.@kwdef struct $(esc(name)); a = 1; end)
end
@record Record
@generated weighted((a, b), c) = c <: Integer ? :(a + b * c) : :a
@show Record() weighted((1, 2), 3) weighted([1, 2], 0.5)

struct Wrapped{T} <: AbstractVector{T}
    items::Vector{T}
end
Base.size(w::Wrapped) = size(w.items)
Base.getindex(w::Wrapped, i::Int) = w.items[i]
Base.setindex!(w::Wrapped, x, i::Int) = w.items[i] = x
Base.similar(::Wrapped, ::Type{T}, dims::Tuple{Int}) where {T} = Wrapped(Vector{T}(undef, dims))
@show typeof(filter(isodd, Wrapped([1, 2]))) typeof(filter(isodd, 1:2))
@show cumprod(z for z in (1 + 0im, im)) true ⊼ false 0x01 ⊽ 0x02 Base.Checked.checked_add(1, 2)
path = tempname()
@show ispath(path) write(path, hex2bytes("610A62")) collect(Iterators.reverse(eachline(path)))

# Added from the left, this sum would be out by more than the tolerance.
@show isapprox(sum(fill(0.1f0 + 0.1f0im, 100_000)), 10_000 + 10_000im; rtol = 5e-5)
