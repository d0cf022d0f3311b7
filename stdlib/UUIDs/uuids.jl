# Making universally unique identifiers, after RFC 9562.

export UUID, uuid1, uuid4, uuid5, uuid7, uuid_version

const UUID = Base.UUID

const namespace_dns = UUID(0x6ba7b8109dad11d180b400c04fd430c8)
const namespace_url = UUID(0x6ba7b8119dad11d180b400c04fd430c8)
const namespace_oid = UUID(0x6ba7b8129dad11d180b400c04fd430c8)
const namespace_x500 = UUID(0x6ba7b8149dad11d180b400c04fd430c8)

"The number of the scheme that made a UUID."
uuid_version(id::UUID) = Int(id.value >> 76 & 0xf)

# Six of the bits say how the rest were made.
stamp(version::Int, variant::Int) = UInt128(version) << 76 | UInt128(variant) << 62
stamped(bits::UInt128, version::Int) = UUID(bits & ~stamp(15, 3) | stamp(version, 2))

# Tenths of a microsecond from 1582-10-15 to 1970.
const GREGORIAN_TO_UNIX = 0x01b21dd213814000

"A UUID made of the time and random bits, in the older layout."
function uuid1(rng::Random.AbstractRNG = Random.RandomDevice())
    ticks = UInt128(round(UInt64, time() * 1e7) + GREGORIAN_TO_UNIX)
    clock = ticks << 96 | (ticks >> 32 & 0xffff) << 80 | (ticks >> 48) << 64
    return stamped(clock | rand(rng, UInt64) | UInt128(1) << 40, 1) # that bit: no network address
end

"A random UUID. By default it is of the system's entropy, which `Random.seed!` does not affect."
uuid4(rng::Random.AbstractRNG = Random.RandomDevice()) = stamped(rand(rng, UInt128), 4)

"The UUID of a name in a namespace. It is the same every time."
function uuid5(namespace::UUID, name::AbstractString)
    digest = sha1([Random.bytes_of(bswap(namespace.value)); codeunits(name)])
    return stamped(foldl((bits, word) -> bits << 32 | word, front(digest); init = UInt128(0)), 5)
end

"A UUID made of the time and random bits. Later ones sort after earlier ones."
uuid7(rng::Random.AbstractRNG = Random.RandomDevice()) =
    stamped(floor(UInt128, 1000time()) << 80 | rand(rng, UInt128) >> 48, 7)

# SHA-1, after FIPS 180-4.
function sha1(bytes::Vector{UInt8})
    state = (0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0)
    for words in Random.padded_blocks(bytes)
        for i in 17:80
            push!(words, bitrotate(words[i-3] ⊻ words[i-8] ⊻ words[i-14] ⊻ words[i-16], 1))
        end
        a, b, c, d, e = state
        for i in 1:80
            mixed = i <= 20 ? (b & c | ~b & d) + 0x5a827999 : i <= 40 ? (b ⊻ c ⊻ d) + 0x6ed9eba1 :
                    i <= 60 ? (b & c | b & d | c & d) + 0x8f1bbcdc : (b ⊻ c ⊻ d) + 0xca62c1d6
            a, b, c, d, e = bitrotate(a, 5) + mixed + e + words[i], a, bitrotate(b, 30), c, d
        end
        state = map(+, state, (a, b, c, d, e))
    end
    return state
end
