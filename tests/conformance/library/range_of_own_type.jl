# Ranges whose elements or steps are not numbers, and ranges at the limits of their types.
struct Floor
    n::Int
end
Base.:+(a::Floor, k::Int) = Floor(a.n + k)
Base.:-(a::Floor, k::Int) = Floor(a.n - k)
Base.:-(a::Floor, b::Floor) = a.n - b.n
Base.isless(a::Floor, b::Floor) = a.n < b.n

struct Days
    n::Int
end
Base.:+(a::Days, b::Days) = Days(a.n + b.n)
Base.:-(a::Days, b::Days = Days(2a.n)) = Days(a.n - b.n)
Base.:*(k::Integer, a::Days) = Days(k * a.n)
Base.:*(a::Days, k::Integer) = k * a
Base.isless(a::Days, b::Days) = a.n < b.n
Base.zero(::Union{Days,Type{Days}}) = Days(0)
Base.rem(a::Days, b::Days) = Days(rem(a.n, b.n))
Base.div(a::Days, b::Days) = div(a.n, b.n)
Base.:/(a::Days, b::Days) = a.n / b.n

for r in (Floor(1):2:Floor(6), Floor(5):-2:Floor(0), Floor(1):Floor(3), Days(1):Days(7):Days(20))
    println(r, collect(r), length(r), r[2], collect(r[2:3]), reverse(r), sort(r), r[end] in r)
end
@show isempty(Floor(3):1:Floor(1))

@show Int(length(range(3; step = typemax(UInt), length = 3))) range(UInt(2); length = 2)
@show range(; stop = 0x02, step = 0x02, length = 5) range(0.5, nothing, 2)
@show LinRange(1, 2, 3) .- (UInt(1):UInt(2):UInt(5)) [1:2, LinRange(1, 2, 2)] [1f0:2f0, 1.0:2.0][1]
@show collect(UInt(5):-2:UInt(1)) -(0x00:0xff) -(Int8(125):Int8(127))
huge = big(1):big(10)^30
@show huge[end] huge[big(10)^25] last(huge, 2) size(huge) (UInt(1):typemax(UInt))[end]
@show argmax(1:10^15) argmin(0.0:1e-3:1e9) allunique(0.0:1e-3:1e9) findfirst(==(10^14), 2:10^15)
