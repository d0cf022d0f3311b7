export BigFloat

struct BigFloat <: AbstractFloat
    BigFloat(value...; options...) = unsupported("BigFloat (a BigInt as a float)")
end
