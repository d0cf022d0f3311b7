# Submodules of Julia's Base whose names are in Base itself here, and questions about modules.

const Math = Base
const Enums = Base
const Rounding = Base
const IteratorsMD = Base
const MPFR = Base
const PCRE = Base
const StaticData = Base
const BinaryPlatforms = Base

is_root_module(m::Module) = moduleroot(m) === m

# Whether `name` alone means `owner.name` in the module `from`.
isvisible(name::Symbol, owner::Module, from::Module) =
    isdefined(owner, name) && isdefined(from, name) &&
    getfield(owner, name) === getfield(from, name)

# A kind of machine, as a table of tags.
struct Platform
    tags::Dict{String,String}
end
Platform(arch::String, os::String, tags::Dict{String} = Dict{String,String}()) =
    Platform(merge(Dict("arch" => arch, "os" => os), tags))

# For enumerations that are not made by `@enum`: these define `namemap` and `instances`.
basetype(::Type{<:Enum{T}}) where {T} = T
namemap(::Type{E}) where {E<:Enum} = Dict(zip(map(Integer, instances(E)), instance_names(E)))
instance_names(::Type{E}) where {E<:Enum} = map(x -> namemap(E)[Integer(x)], instances(E))

# Puts a hint, such as `:inline`, at the start of a definition's body.
function pushmeta!(definition::Expr, hint::Union{Symbol,Expr})
    inner = definition
    while inner.head === :macrocall
        inner = inner.args[end]::Expr
    end
    inner.args[2] = Expr(:block, Expr(:meta, hint), inner.args[2])
    return definition
end

# The code that documents a definition. Julia lets a package replace this with `atdoc!`, to rewrite
# docstrings. Vitro records them as they are written, and makes no use of the replacement.
atdoc(source::LineNumberNode, ::Module, text, definition, _...) =
    Expr(:macrocall, GlobalRef(Core, Symbol("@doc")), source, esc(text), esc(definition))
atdoc!(@nospecialize(replacement)) = nothing

const path_separator_re = Regex("/+")

# `match` with an option of PCRE's. The only one is that the match must begin at `start`.
const ANCHORED = 0x80000000

function match(regex::Regex, s::AbstractString, start::Integer, options::UInt32)
    options == 0 && return match(regex, s, start)
    options == ANCHORED || unsupported("this option of PCRE's")
    s isa Utf8String || return match(regex, String(s), utf8_index(s, Int(start)), options)
    return search_regex(regex, s, Int(start), MATCH_AT_START) ? latest_match(regex, s) : nothing
end

const GenericIOBuffer = IOBuffer

function is_short_function_def(@nospecialize(code))
    isexpr(code, :(=), 2) || return false
    head = code.args[1]
    while isexpr(head, :where) || isexpr(head, :(::), 2)
        head = head.args[1]
    end
    return isexpr(head, :call)
end

# Vitro's `@deprecate_binding` makes an ordinary constant.
isdeprecated(::Module, ::Symbol) = false
isbindingresolved(m::Module, name::Symbol) = isdefined(m, name)

"`@deprecate_moved name \"Package\"` defines `name` to say in which package it now is."
macro deprecate_moved(name, package, is_exported = true)
    message = "$name has been moved to the package $package.jl"
    return Expr(:toplevel, deprecated_export(name, is_exported),
                :($(esc(name))(args...; keywords...) = error($message)))
end
