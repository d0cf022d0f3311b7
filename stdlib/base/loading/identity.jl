# What tells one package from another: a name, and a UUID if it has a project file.

"`UUID(text)` is a universally unique identifier: 128 bits, written as five groups of hex digits."
struct UUID
    value::UInt128
end
UUID(id::UUID) = id
UUID(text::AbstractString) = parse(UUID, text)
UUID((high, low)::NTuple{2,UInt64}) = UUID(UInt128(high) << 64 | low)
UInt128(id::UUID) = id.value

function parse(::Type{UUID}, text::AbstractString)
    id = tryparse(UUID, text)
    return id === nothing ? throw(ArgumentError("Malformed UUID string: $(repr(text))")) : id
end

function tryparse(::Type{UUID}, text::AbstractString)
    ncodeunits(text) == 36 || return nothing
    value = UInt128(0)
    for i in 1:36
        byte = codeunit(text, i)
        if i == 9 || i == 14 || i == 19 || i == 24
            byte == 0x2d || return nothing  # -
        elseif 0x30 <= byte <= 0x39  # 0 to 9
            value = value << 4 | (byte - 0x30)
        elseif 0x61 <= (byte | 0x20) <= 0x66  # a to f, in either case
            value = value << 4 | ((byte | 0x20) - 0x57)
        else
            return nothing
        end
    end
    return UUID(value)
end

function print(io::IO, id::UUID)
    hex = string(id.value; base = 16, pad = 32)
    print(io, hex[1:8], '-', hex[9:12], '-', hex[13:16], '-', hex[17:20], '-', hex[21:32])
end

show(io::IO, id::UUID) = print(io, UUID, "(\"", id, "\")")
isless(a::UUID, b::UUID) = isless(a.value, b.value)
broadcastable(id::UUID) = Ref(id)

"`PkgId(uuid, name)` identifies a package, and `PkgId(m)` the one that holds the module `m`."
struct PkgId
    uuid::Union{UUID,Nothing}
    name::String
end
PkgId(name::AbstractString) = PkgId(nothing, name)

function PkgId(m::Module, name::AbstractString = String(nameof(moduleroot(m))))
    package = package_of(m)
    return PkgId(package === nothing ? nothing : package.id.uuid, name)
end

show(io::IO, ::PlainText, id::PkgId) =
    print(io, id.name, " [", something(id.uuid, "top-level"), "]")

# A UUID for what has none of its own, such as an extension. It is the same in every run.
derived_uuid(text::String) = UUID(UInt128(hash(text)) << 64 | hash(text, UInt64(1)))

const Dependencies = Dict{String,PkgId}

# What an environment knows of a package, before any of its code has run.
struct PackageSpec
    id::PkgId
    entry::String  # the file that defines its module
    # Without a project file there are none, and the package sees what a script would.
    dependencies::Union{Dependencies,Nothing}
    weak_dependencies::Dependencies
    extensions::Dict{String,Any}  # for each name, one trigger or a list of them
end
PackageSpec(id::PkgId, entry::String, dependencies::Union{Dependencies,Nothing}) =
    PackageSpec(id, entry, dependencies, Dependencies(), Dict{String,Any}())
