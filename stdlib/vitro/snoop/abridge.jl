# Fitting the names of a table's rows to its width, so that they keep what tells them apart.
#
#     element(::Layer{Layer{Layer{Layer{Layer{L…        element(::Layer{…}, ::Shifted{Int64})
#     element(::Layer{Layer{Layer{Layer{Layer{L…        element(::Layer{…}, ::Mirrored{Int64})

@unobserved

# `f(::A, ::B{C, D})` as "f(", "::A", ", ::B{C, D}" and ")".
function name_parts(name::String)
    parts = String[]
    depth = 0
    start = 1
    for i in 1:ncodeunits(name)
        byte = codeunit(name, i)
        depth -= byte == UInt8('}') || byte == UInt8(')')
        is_next = byte == UInt8(',') && depth == 1 || byte == UInt8(')') && depth == 0 ||
                  i > 1 && codeunit(name, i - 1) == UInt8('(') && isempty(parts)
        is_next && (push!(parts, name[start:prevind(name, i)]); start = i)
        depth += byte == UInt8('{') || byte == UInt8('(')
    end
    return push!(parts, name[start:end])
end

function without_parameters(part::String)
    brace = findfirst('{', part)
    return brace === nothing ? part : part[1:brace] * "…}"
end

# Where the word starts in which `part` first differs from the most similar of its rivals.
function first_difference(part::String, rivals::Vector{String})
    best = 1
    for rival in rivals
        rival == part && continue
        word = 1
        for i in 1:min(ncodeunits(part), ncodeunits(rival))
            codeunit(part, i) == codeunit(rival, i) || break
            codeunit(part, i) in (UInt8('{'), UInt8(' ')) && (word = i + 1)
        end
        best = max(best, word)
    end
    return best
end

function abridge_part(part::String, rivals::Vector{String}, width::Int)
    textwidth(part) <= width && return part
    brace = something(findfirst('{', part), 0)
    start = first_difference(part, rivals)
    is_in_view = start <= width - 8 || start <= brace + 1 || brace == 0 || brace + 6 > width
    return shorten(is_in_view ? part : part[1:brace] * "…" * part[start:end], width)
end

# The arguments that all rows of the same function share lose their parameters first, as do those
# that differ only deep inside when another differs sooner. The shared ones then go altogether.
# The others share the room, and each skips to where it differs.
function abridge(name::String, names::Vector{String}, width::Int)
    textwidth(name) <= width && return shorten(name, width)
    parts = name_parts(name)
    rivals = Vector{String}[String[] for _ in parts]
    for other in names
        theirs = name_parts(other)
        other != name && theirs[1] == parts[1] && length(theirs) == length(parts) || continue
        for i in 1:length(parts)
            theirs[i] == parts[i] || push!(rivals[i], theirs[i])
        end
    end
    differs = any(!isempty, rivals)
    depths = Int[isempty(rivals[i]) ? ncodeunits(name) : first_difference(parts[i], rivals[i])
                 for i in 1:length(parts)]
    for i in 2:length(parts) - 1
        (isempty(rivals[i]) || depths[i] > 2 * minimum(depths) + 8) && textwidth(join(parts)) > width &&
            (parts[i] = without_parameters(parts[i]))
    end
    for i in 2:length(parts) - 1
        differs && isempty(rivals[i]) && textwidth(join(parts)) > width &&
            (parts[i] = i == 2 ? "…" : endswith(parts[i - 1], '…') || isempty(parts[i - 1]) ? "" : ", …")
    end
    each = width
    while differs && each > 16 && sum(part -> min(textwidth(part), each), parts) > width
        each -= 1
    end
    for i in 2:length(parts) - 1
        parts[i] = abridge_part(parts[i], rivals[i], each)
    end
    return shorten(join(parts), width)
end
