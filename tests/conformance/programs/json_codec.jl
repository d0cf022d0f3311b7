# A JSON reader and writer.
struct JSONError <: Exception
    msg::String
    at::Int
end

function skipspace(io)
    while !eof(io) && isspace(peek(io, Char))
        read(io, Char)
    end
end
function accept(io, c)
    skipspace(io)
    !eof(io) && peek(io, Char) == c && (read(io, Char); true)
end
expect(io, c) = accept(io, c) || throw(JSONError("expected $(repr(c))", position(io)))

function sequence(f, io, stop)
    accept(io, stop) && return
    while true
        f()
        accept(io, ',') || return expect(io, stop)
    end
end

function value(io)
    if accept(io, '{')
        d = Dict{String,Any}()
        sequence(io, '}') do
            k = value(io)::String
            expect(io, ':')
            d[k] = value(io)
        end
        d
    elseif accept(io, '[')
        v = []
        sequence(() -> push!(v, value(io)), io, ']')
        identity.(v)
    elseif accept(io, '"')
        unescape_string(readuntil(io, '"'))
    else
        word = Char[]
        while !eof(io) && peek(io, Char) ∉ ",]} \n"
            push!(word, read(io, Char))
        end
        s = String(word)
        s == "null" ? nothing : parse(s in ("true", "false") ? Bool : occursin(r"[.e]"i, s) ? Float64 : Int, s)
    end
end

json(x::Union{Real,AbstractString}) = repr(x)
json(::Nothing) = "null"
json(x::Union{AbstractVector,Tuple}) = "[$(join(json.(x), ","))]"
json(d::AbstractDict) = "{" * join(("\"$k\":$(json(d[k]))" for k in sort!(collect(keys(d)))), ",") * "}"
json(x::T) where {T} = json(Dict(f => getfield(x, f) for f in fieldnames(T)))

doc = value(IOBuffer(raw"""{"a": [1, 2, 3], "b": [1, 2.5E3, null], "c": {"d": [[true], []]}, "s": "caf\u00e9\n", "n": [1, null]}"""))
println(json(doc))
for k in ("a", "b", "c", "s", "n")
    println(k, ": ", typeof(doc[k]), " ", repr(doc[k]))
end
println(json((x = 1, y = (2.0, "z"))), json(1 => :([1]).args), value(IOBuffer(json(doc))) == doc)
for bad in ("[1 2]", "{1: 2}", "[tru]")
    try value(IOBuffer(bad)) catch e; println(e isa JSONError ? e : typeof(e)) end
end
