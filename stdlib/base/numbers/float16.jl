export Float16

struct Float16 <: AbstractFloat
    Float16(value...) = unsupported("Float16")
end
