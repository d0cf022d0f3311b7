# Equal types keep their own spellings when they are constants in compiled code.
anonymous() = Vector{<:Real}
with_t() = Vector{T} where T<:Real
with_s() = Vector{S} where S<:Real
same(::Type{A}, ::Type{B}) where {A,B} = (A == B, A isa Type{B}, Type{A} == Type{B})

for _ in 1:5, f in (anonymous, with_t, with_s)
    println(f(), " ", same(f(), anonymous()))
end
