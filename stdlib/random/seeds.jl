# From a seed to 256 bits of state. The seed is hashed, so that near seeds give unrelated streams.

seed_words(::Nothing) = seed_words(RandomDevice())
seed_words(rng::AbstractRNG) = (next_word(rng), next_word(rng), next_word(rng), next_word(rng))

function seed_words(seed)
    digest = sha256(seed_bytes(seed))
    return ntuple(i -> UInt64(bswap(digest[2i])) << 32 | bswap(digest[2i-1]), 4)
end

bytes_of(word::Unsigned) = UInt8[(word >> shift) % UInt8 for shift in 0:8:8sizeof(word)-1]

# The last byte tells the kinds of seed apart, where the length does not.
function seed_bytes(seed::Integer)
    seed < 0 && return push!(seed_bytes(~seed), 0x01)
    bytes = bytes_of(seed % UInt32)
    return iszero(seed >> 32) ? bytes : append!(bytes, seed_bytes(seed >> 32))
end

seed_bytes(words::AbstractArray{<:Union{UInt32,UInt64}}) =
    push!(UInt8[byte for word in words for byte in bytes_of(word)], 0x10)

function seed_bytes(seed::AbstractString)
    bytes = collect(codeunits(String(seed)))
    padding = 4 - length(bytes) % 4
    return push!(append!(bytes, fill(UInt8(padding), padding)), 0x05)
end

# SHA-256, after FIPS 180-4. Its constants are the fractions of the roots of the first primes.

const FIRST_PRIMES = (
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97,
    101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167, 173, 179, 181, 191, 193,
    197, 199, 211, 223, 227, 229, 233, 239, 241, 251, 257, 263, 269, 271, 277, 281, 283, 293, 307,
    311,
)

fraction_bits(x::Float64) = unsafe_trunc(Int, x * 0x1p32) % UInt32
rotated(x::UInt32, count::Int) = x >> count | x << (32 - count)

# A message as blocks of sixteen big-endian words, of which the last two hold its length.
function padded_blocks(bytes::Vector{UInt8})
    message = [bytes; 0x80; zeros(UInt8, mod(55 - length(bytes), 64));
               bytes_of(bswap(UInt64(8length(bytes))))]
    word(i::Int) = UInt32(message[i]) << 24 | UInt32(message[i+1]) << 16 |
                   UInt32(message[i+2]) << 8 | message[i+3]
    return [UInt32[word(i) for i in start:4:start+63] for start in 1:64:length(message)]
end

function sha256(bytes::Vector{UInt8})
    state = ntuple(i -> fraction_bits(sqrt(Float64(FIRST_PRIMES[i]))), 8)
    for words in padded_blocks(bytes)
        for i in 17:64
            x, y = words[i-15], words[i-2]
            push!(words, words[i-16] + (rotated(x, 7) ⊻ rotated(x, 18) ⊻ x >> 3) +
                         words[i-7] + (rotated(y, 17) ⊻ rotated(y, 19) ⊻ y >> 10))
        end
        state = map(+, state, sha256_rounds(state, words))
    end
    return state
end

function sha256_rounds(state::NTuple{8,UInt32}, words::Vector{UInt32})
    a, b, c, d, e, f, g, h = state
    for i in 1:64
        t1 = h + (rotated(e, 6) ⊻ rotated(e, 11) ⊻ rotated(e, 25)) + (e & f ⊻ ~e & g) +
             fraction_bits(cbrt(Float64(FIRST_PRIMES[i]))) + words[i]
        t2 = (rotated(a, 2) ⊻ rotated(a, 13) ⊻ rotated(a, 22)) + (a & b ⊻ a & c ⊻ b & c)
        a, b, c, d, e, f, g, h = t1 + t2, a, b, c, d + t1, e, f, g
    end
    return (a, b, c, d, e, f, g, h)
end
