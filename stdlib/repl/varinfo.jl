# `varinfo`: a table of a module's globals.

struct VariableTable
    rows::Vector{NTuple{3,String}}
end

"""
    varinfo([module][, pattern::Regex]; all = false, imported = false, sortby = :name, minsize = 0)

A table of the globals of `Main`, or the public ones of a module, with the memory that each takes.
`sortby` may also be `:size` or `:summary`.
"""
function varinfo(m::Module = Main, pattern::Regex = r""; all::Bool = false, imported::Bool = false,
                 sortby::Symbol = :name, minsize::Int = 0)
    sortby in (:name, :size, :summary) ||
        throw(ArgumentError("sortby must be :name, :size or :summary, not :$sortby"))
    rows = NamedTuple[]
    for name in names(m; all = all || m === Main, imported)
        text = String(name)
        isdefined(m, name) && occursin(pattern, text) && !('#' in text) || continue
        value = getfield(m, name)
        value isa Union{EvalIn,IncludeIn} && !all && continue
        size = summarysize(value)
        size >= minsize && push!(rows, (; name = text, size, summary = summary(value), value))
    end
    sort!(rows; by = row -> row[sortby], rev = sortby === :size)
    shown_size(row) = row.value isa Union{Module,Type} ? "" : format_bytes(row.size)
    return VariableTable([(row.name, shown_size(row), row.summary) for row in rows])
end
varinfo(pattern::Regex; options...) = varinfo(Main, pattern; options...)

function Base.show(io::IO, table::VariableTable)
    rows = [("name", "size", "summary"); table.rows]
    widths = ntuple(i -> maximum(row -> textwidth(row[i]), rows), 3)
    insert!(rows, 2, map(width -> "─"^width, widths))
    line(row) = "  $(rpad(row[1], widths[1]))  $(lpad(row[2], widths[2]))  $(row[3])"
    join(io, map(line, rows), '\n')
end
