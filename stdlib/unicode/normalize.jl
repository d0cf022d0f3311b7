# Normal forms, and other mappings of whole strings, by utf8proc.

export isequal_normalized

# utf8proc's options, each at the position of its bit.
const OPTION_BITS = (:nullterm, :stable, :compat, :compose, :decompose, :stripignore, :rejectna,
                     :newline2ls, :newline2ps, :stripcc, :casefold, :charbound, :lump, :stripmark)

option_bit(name::Symbol) = Cint(1) << (findfirst(==(name), OPTION_BITS) - 1)

function check_result(result::Int)
    result >= 0 && return result
    error(unsafe_string(ccall(:utf8proc_errmsg, Ptr{UInt8}, (Int,), result)))
end

function mapped(text::String, options::Cint)
    out = Ref{Ptr{UInt8}}(C_NULL)
    count = check_result(ccall(:utf8proc_map, Int, (Ptr{UInt8}, Int, Ref{Ptr{UInt8}}, Cint),
                               text, ncodeunits(text), out, options))
    try
        return unsafe_string(out[], count)
    finally
        ccall(:free, Cvoid, (Ptr{UInt8},), out[])
    end
end

"""
    Unicode.normalize(s, form)
    Unicode.normalize(s; options...)

A string in the form `:NFC`, `:NFD`, `:NFKC` or `:NFKD`. The options are `compose` (the default),
`decompose`, `compat`, `casefold`, `stripmark`, `stripignore`, `stripcc`, `rejectna`, `lump`,
`stable`, `newline2lf`, `newline2ls` and `newline2ps`. `chartransform` first maps each code point.
"""
function normalize(s::AbstractString, form::Symbol)
    form in (:NFC, :NFD, :NFKC, :NFKD) ||
        throw(ArgumentError(":$form is not one of :NFC, :NFD, :NFKC, :NFKD"))
    return normalize(s; stable = true, compat = form === :NFKC || form === :NFKD,
                     decompose = form === :NFD || form === :NFKD)
end

function normalize(s::AbstractString; stable::Bool = false, compat::Bool = false,
                   compose::Bool = true, decompose::Bool = false, stripignore::Bool = false,
                   rejectna::Bool = false, newline2ls::Bool = false, newline2ps::Bool = false,
                   newline2lf::Bool = false, stripcc::Bool = false, casefold::Bool = false,
                   lump::Bool = false, stripmark::Bool = false, chartransform = identity)
    newline2ls + newline2ps + newline2lf <= 1 ||
        throw(ArgumentError("only one newline conversion may be specified"))
    compose || decompose || !(compat || stripmark) ||
        throw(ArgumentError("compat and stripmark need compose or decompose"))
    chosen = (; stable, compat, compose = compose && !decompose, decompose, stripignore, rejectna,
              newline2ls = newline2ls || newline2lf, newline2ps = newline2ps || newline2lf, stripcc,
              casefold, lump, stripmark)
    options = Cint(0)
    for name in keys(chosen)
        chosen[name] && (options |= option_bit(name))
    end
    text = chartransform === identity ? s : map(c -> Char(chartransform(codepoint(c))), s)
    return mapped(String(text), options)
end

# Characters that look alike, and the one that stands for each in a name.
const NAME_CHARACTERS = ('\u025b' => '\u03b5', '\u00b5' => '\u03bc', '\u00b7' => '\u22c5',
                         '\u0387' => '\u22c5', '\u2212' => '-', '\u210f' => '\u0127')

"Maps a code point as the parser does in a name. It suits `chartransform`."
function julia_chartransform(c::Union{AbstractChar,Integer})
    position = findfirst(pair -> pair.first == Char(c), NAME_CHARACTERS)
    return position === nothing ? c : oftype(c, NAME_CHARACTERS[position].second)
end

"Whether two strings are canonically equivalent. It takes `casefold`, `stripmark`, `chartransform`."
isequal_normalized(a::AbstractString, b::AbstractString; options...) =
    normalize(a; decompose = true, options...) == normalize(b; decompose = true, options...)
