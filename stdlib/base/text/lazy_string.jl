# Strings that are put together only if someone looks at them, as suits the message of an error.

export LazyString, @lazy_str

"`LazyString(parts...)` is `string(parts...)`, worked out when it is first needed."
mutable struct LazyString <: AbstractString
    const parts::Tuple
    str::Union{String,Nothing}

    LazyString(@nospecialize(parts...)) = new(parts, nothing)
end

"A `LazyString`, written with `\$` as an ordinary string is."
macro lazy_str(text)
    parts, i = Any[], 1
    while (dollar = findnext('$', text, i)) !== nothing
        dollar > i && push!(parts, text[i:prevind(text, dollar)])
        code, i = interpolated_code(text, dollar + 1)
        push!(parts, esc(code))
    end
    i <= ncodeunits(text) && push!(parts, text[i:end])
    return :(LazyString($(parts...)))
end

# The name or the bracketed code that starts at `start`, after a `$`, and the index past it.
function interpolated_code(text::String, start::Int)
    opener = get(text, start, ' ')
    if opener in "([\""
        closer, stop = opener == '(' ? ')' : opener == '[' ? ']' : '"', start
        while (stop = findnext(closer, text, stop + 1)) !== nothing
            code = Meta.parse(text[start:stop]; raise = false)
            isexpr(code, (:incomplete, :error)) || return (code, stop + 1)
        end
    else
        stop = start
        while stop <= ncodeunits(text) && isidentifier("x" * text[stop])
            stop = nextind(text, stop)
        end
        stop > start && return (Meta.parse(text[start:prevind(text, stop)]), stop)
    end
    throw(ParseError("expected a name or `(...)` after `\$` in $(repr(text))"))
end

String(s::LazyString) = s.str === nothing ? (s.str = string(s.parts...))::String : s.str::String
ncodeunits(s::LazyString) = ncodeunits(String(s))
codeunit(s::LazyString, i::Integer) = codeunit(String(s), i)
isvalid(s::LazyString, i::Integer) = isvalid(String(s), i)
iterate(s::LazyString, i::Integer = 1) = iterate(String(s), i)
