# Hashing numbers. Equal numbers hash alike whatever their types, so a value is hashed in the first
# of these forms that holds it exactly: a 64-bit integer, a Float64, or the words of its parts.

hash(x::Union{Int8,Int16,Int32,Int64}, h::UInt64) = hash_mix(sext_int(UInt64, x), h)
hash(x::Union{Bool,UInt8,UInt16,UInt32,UInt64}, h::UInt64) = hash_mix(zext_int(UInt64, x), h)
hash(x::Float32, h::UInt64) = hash(Float64(x), h)

function hash(x::Float64, h::UInt64)
    if trunc_float(x) == x && -0x1p63 <= x < 0x1p64 && x !== -0.0
        return x < 0.0 ? hash(fptosi(Int64, x), h) : hash(fptoui(UInt64, x), h)
    end
    return hash_mix(float_bits(isnan(x) ? NaN : x), h)
end

function hash(x::Union{Int128,UInt128,BigInt}, h::UInt64)
    typemin(Int64) <= x <= typemax(UInt64) && return hash(rem(x, UInt64), h)
    Float64(x) == x && return hash(Float64(x), h)
    return hash_words(magnitude(x), hash(signbit(x), h))
end

function hash_words(x::UInt128, h::UInt64)
    h = hash_mix(rem(x, UInt64), h)
    return iszero(x >> 64) ? h : hash_mix(rem(x >> 64, UInt64), h)
end

function hash_words(x::BigInt, h::UInt64)
    for i in 1:limb_count(x)
        h = hash_mix(limb(x, i), h)
    end
    return h
end
