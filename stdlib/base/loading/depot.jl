# Finding a version of a package that Julia has installed. It is in `packages/NAME/SLUG` of a depot,
# where the slug is a few base-62 digits of the CRC-32C of its UUID and of its git tree's hash.

const SLUG_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

# A bit at a time, which will do for 36 bytes.
function slug_checksum(bytes::Vector{UInt8})
    remainder = 0xffffffff
    for byte in bytes
        remainder ⊻= byte
        for _ in 1:8
            remainder = isodd(remainder) ? remainder >> 1 ⊻ 0x82f63b78 : remainder >> 1
        end
    end
    return Int(~remainder)
end

function version_slug(uuid::UUID, tree_hash::String)
    bytes = UInt8[(uuid.value >> shift) % UInt8 for shift in 0:8:120]
    checksum = slug_checksum(append!(bytes, hex2bytes(tree_hash)))
    return String(UInt8[codeunit(SLUG_DIGITS, checksum ÷ 62^place % 62 + 1) for place in 0:4])
end

# The folder, or `nothing`. Early releases of Julia wrote only four digits.
function installed_folder(id::PkgId, tree_hash::String)
    slug = version_slug(id.uuid, tree_hash)
    for name in (slug, slug[1:4]), depot in DEPOT_PATH
        folder = abspath(depot, "packages", id.name, name)
        isdir(folder) && return folder
    end
    return nothing
end
