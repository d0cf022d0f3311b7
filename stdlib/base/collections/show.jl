# Printing dictionaries and sets: on one line for `show`, an entry to a line for `display`.

const ENTRIES_ON_A_LIMITED_LINE = 10

function show(io::IO, d::AbstractDict{K,V}) where {K,V}
    is_implied = !isempty(d) && is_implied_type(K) && is_implied_type(V)
    if is_implied || eltype(get(io, :typeinfo, Any)) === Pair{K,V}
        show_type_name(io, typeof(d))
    else
        show(io, typeof(d))
    end
    inner = IOContext(io, :SHOWN_SET => d, :typeinfo => Pair{K,V})
    print(io, "(")
    if !show_circular(io, d)
        for (i, entry) in enumerate(d)
            i > 1 && print(io, ", ")
            show(inner, entry)
            if i == ENTRIES_ON_A_LIMITED_LINE && get(io, :limit, false)
                print(io, "…")
                break
            end
        end
    end
    print(io, ")")
end

function show(io::IO, s::Set)
    if isempty(s)
        return print(io, get(io, :typeinfo, Any) === typeof(s) ? "Set" : typeof(s), "()")
    end
    print(io, "Set(")
    show_vector(io, s)
    print(io, ")")
end

show(io::IO, view::Union{KeySet,ValueIterator}) = show_vector(io, view)

summary(io::IO, d::AbstractDict) =
    print(io, typeof(d), " with ", length(d), length(d) == 1 ? " entry" : " entries")
summary(io::IO, s::AbstractSet) =
    print(io, typeof(s), " with ", length(s), length(s) == 1 ? " element" : " elements")

function summary(io::IO, p::Pairs)
    print(io, "pairs(::", p.data isa NamedTuple ? "NamedTuple" : typeof(p.data), ")")
    p.data isa AbstractArray && return print(io, "(...)")
    print(io, " with ", length(p), length(p) == 1 ? " entry" : " entries")
end

function summary(io::IO, view::Union{KeySet,ValueIterator})
    print(io, nameof(typeof(view)), " for a ")
    summary(io, view.dict)
end

function show(io::IO, ::PlainText, d::AbstractDict{K,V}) where {K,V}
    isempty(d) && return show(io, d)
    summary(io, d)
    print(io, ":")
    inner = IOContext(io, :SHOWN_SET => d, :compact => get(io, :compact, true))
    shown = collect(Iterators.take(d, lines_available(io, length(d))))
    key_texts = [sprint(show, p.first; context = IOContext(inner, :typeinfo => K)) for p in shown]
    width = get(io, :limit, false) ? maximum(textwidth, key_texts; init = 0) : 0
    for (text, entry) in zip(key_texts, shown)
        value_text = sprint(show, entry.second; context = IOContext(inner, :typeinfo => V))
        print_entry_line(io, string(rpad(text, width), " => ", value_text))
    end
    length(shown) < length(d) && print_entry_line(io, string(rpad("⋮", width), " => ⋮"))
    return nothing
end

function show(io::IO, ::PlainText, c::Union{AbstractSet,ValueIterator})
    is_view = c isa Union{KeySet,ValueIterator}
    isempty(c) && return is_view ? summary(io, c) : show(io, c)
    summary(io, c)
    print(io, !is_view ? ":" : c isa KeySet ? ". Keys:" : ". Values:")
    count = lines_available(io, length(c))
    for x in Iterators.take(c, count)
        print_entry_line(io, sprint(show, x; context = io))
    end
    count < length(c) && print_entry_line(io, "⋮ ")
    return nothing
end

# How many of `count` entries to display: all, unless they must fit the screen.
function lines_available(io::IO, count::Int)
    get(io, :limit, false) || return count
    rows = displaysize(io)[1] - 4
    return count <= rows ? count : max(rows - 1, 0)
end

function print_entry_line(io::IO, text::String)
    room = displaysize(io)[2] - 2
    if get(io, :limit, false) && length(text) > room
        text = first(text, max(room - 1, 0)) * "…"
    end
    print(io, "\n  ", text)
end
