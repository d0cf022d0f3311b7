# Version numbers, ordered as semantic versioning says.

export VersionNumber, VERSION, @v_str

"A version such as `v\"1.2.3-rc.1+build\"`. The last two fields are tuples of numbers and strings."
struct VersionNumber
    major::UInt32
    minor::UInt32
    patch::UInt32
    prerelease::Tuple
    build::Tuple
end
VersionNumber(major::Integer, minor::Integer = 0, patch::Integer = 0, prerelease::Tuple = ()) =
    VersionNumber(major, minor, patch, prerelease, ())

VersionNumber(v::VersionNumber) = v
VersionNumber(text::AbstractString) = parse(VersionNumber, text)

function parse(::Type{VersionNumber}, text::AbstractString)
    version = tryparse(VersionNumber, text)
    return version === nothing ? throw(ArgumentError("invalid version string: $text")) : version
end

function tryparse(::Type{VersionNumber}, text::AbstractString)
    tags = "((?:[0-9A-Za-z-]+(?:\\.[0-9A-Za-z-]+)*)?)"
    parts = match(Regex("^v?(\\d+)(?:\\.(\\d+))?(?:\\.(\\d+))?(?:-$tags)?(?:\\+$tags)?\$"), text)
    parts === nothing && return nothing
    number(group) = parse(UInt32, something(parts[group], "0"))
    return VersionNumber(number(1), number(2), number(3), version_tags(parts[4]),
                         version_tags(parts[5]))
end

version_tags(::Nothing) = ()
version_tags(text::AbstractString) =
    Tuple(something(tryparse(UInt64, tag; base = 10), String(tag)) for tag in split(text, '.'))

"A `VersionNumber`."
macro v_str(text)
    return VersionNumber(text)
end

"The version of Julia whose subset Vitro runs."
const VERSION = VersionNumber(1, 12, 5)

function print(io::IO, v::VersionNumber)
    print(io, v.major, '.', v.minor, '.', v.patch)
    isempty(v.prerelease) || print(io, '-', join(v.prerelease, '.'))
    isempty(v.build) || print(io, '+', join(v.build, '.'))
    return
end

show(io::IO, v::VersionNumber) = print(io, "v\"", v, "\"")

# A prerelease comes before its release, and a build after it.
version_key(v::VersionNumber) = (v.major, v.minor, v.patch, isempty(v.prerelease),
                                 tag_keys(v.prerelease), v.build === ("",), tag_keys(v.build))

# An empty tag comes first, then numbers, then words.
tag_keys(tags::Tuple) = Tuple{Int,UInt64,String}[
    tag isa Integer ? (1, tag, "") : (isempty(tag) ? 0 : 2, 0, tag) for tag in tags]

==(a::VersionNumber, b::VersionNumber) = version_key(a) == version_key(b)
isless(a::VersionNumber, b::VersionNumber) = isless(version_key(a), version_key(b))
broadcastable(v::VersionNumber) = Ref(v)
hash(v::VersionNumber, h::UInt64) = hash(string(v), h)
