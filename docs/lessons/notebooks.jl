# Makes a Jupyter notebook of each lesson, from its script and its page. The build runs this.
#
#     vitro notebooks.jl FOLDER

const PAGES = @__DIR__
const SCRIPTS = joinpath(PAGES, "..", "..", "examples", "lessons")
const LESSON = r"^(\d\w+)\.md$"

struct Cell
    kind::Symbol  # :markdown or :code
    text::String
end

# A part of a script, or a section of a page.
struct Section
    title::String
    cells::Vector{Cell}
end

# ---- The script

"Each statement's expression and text. The comments and blank lines before it are in its text."
function statements(script::String)
    found = Pair{Any,String}[]
    start = 1
    while start <= ncodeunits(script)
        expression, stop = Meta.parse(script, start)
        expression === nothing || push!(found, expression => script[start:prevind(script, stop)])
        start = stop
    end
    return found
end

"The text that `expression` passes to the function `name`, if it is such a call; or `nothing`."
function literal_argument(expression, name::Symbol)
    Meta.isexpr(expression, :call, 2) && expression.args[1] === name || return nothing
    return expression.args[2] isa String ? expression.args[2] : nothing
end

"Likewise the code that is passed to `prompt`. A global's name stands in for its value."
function prompted_code(expression)
    Meta.isexpr(expression, :call, 2) && expression.args[1] === :prompt || return nothing
    code = expression.args[2]
    return Meta.isexpr(code, :string) ? join(code.args) : code isa String ? code : nothing
end

"The cell that does in a notebook's way what a statement does in a script's; or `nothing`."
function own_cell(expression, text::String)
    prose = literal_argument(expression, :say)
    prose === nothing || return Cell(:markdown, prose)
    entry = prompted_code(expression)
    entry === nothing || return Cell(:code, chomp(entry))
    if Meta.isexpr(expression, :(=))
        entry = prompted_code(expression.args[2])
        entry === nothing || return Cell(:code, "$(expression.args[1]) = $(chomp(entry))")
    end
    shown = match(r"^\s*println\(\"\\n\", ([\w.\[\]]+)\)\s*$", text)
    return shown === nothing ? nothing : Cell(:code, shown[1])
end

"A cell of these statements. Like a script, it shows no value; other calls are there to print."
function code_cell(run::Vector{Pair{Any,String}})
    text = strip(join(last.(run)))
    final = last(run).first
    Meta.isexpr(final, (:call, :for)) && final.args[1] !== :include && return Cell(:code, text)
    return Cell(:code, replace(text, r"( +# [^\n\"]*)?\z" => s";\1"; count = 1))
end

"The script's parts. What comes before its first heading belongs to the first."
function parts_of(script::String)
    parts = Section[]
    cells = Cell[]
    run = Pair{Any,String}[]
    end_run() = isempty(run) || (push!(cells, code_cell(run)); empty!(run))
    for (expression, text) in statements(replace(script, r"\A(#.*\n)+" => ""))
        title = literal_argument(expression, :heading)
        cell = own_cell(expression, text)
        (title !== nothing || cell !== nothing || startswith(text, '\n')) && end_run()
        if title !== nothing
            isempty(parts) || (cells = Cell[])
            push!(parts, Section(title, cells))
        elseif cell !== nothing
            push!(cells, cell)
        else
            push!(run, expression => text)
        end
    end
    end_run()
    return parts
end

# ---- The page

"Links to lessons lead to their notebooks. No other file is at hand, so its link becomes text."
function relinked(page::String)
    return replace(page, r"\[([^\]]+)\]\((\d\w+)\.md(?:#[\w-]+)?\)" => s"[\1](\2.ipynb)",
                   r"\[([^\]]+)\]\([\w./-]+\.\w+(?:#[\w-]+)?\)" => s"\1")
end

without_commands(page::String) =
    replace(page, r"^    vitro examples/.*\n"m => "", r"Start with `vitro -i [^`]*`\.\s*" => "")

prose_cell(text::AbstractString) = Cell(:markdown, strip(text))

"The cell with the page's title, and its sections."
function sections_of(page::String)
    top, rest... = split(relinked(without_commands(page)), r"^## "m)
    pieces = [split(section, '\n'; limit = 2) for section in rest]
    return prose_cell(top), [Section(title, [prose_cell(body)]) for (title, body) in pieces]
end

# ---- The notebook

cells_of(section::Section) = [prose_cell("## " * section.title); section.cells]

"""
The two in one, each in its order. A section joins the part that has its title, the first section
comes before any code, and the others come as late as they can.
"""
function merged(parts::Vector{Section}, sections::Vector{Section})
    cells = Cell[]
    for part in parts
        same = findfirst(section -> endswith(part.title, ". " * section.title), sections)
        earlier = same !== nothing ? same - 1 : isempty(cells) ? 1 : 0
        for _ in 1:earlier
            append!(cells, cells_of(popfirst!(sections)))
        end
        prose = same === nothing ? Cell[] : popfirst!(sections).cells
        append!(cells, cells_of(Section(part.title, [prose; part.cells])))
    end
    return reduce(append!, map(cells_of, sections); init = cells)
end

json_escape(c::AbstractString) =
    c == "\n" ? "\\n" : c < " " ? "\\u" * string(Int(c[1]); base = 16, pad = 4) : "\\" * c
json(text::String) = '"' * replace(text, r"[\x00-\x1f\"\\]" => json_escape) * '"'

function json(cell::Cell, number::Int)
    unrun = cell.kind === :code ? """ "execution_count": null, "outputs": [],""" : ""
    return """  {"cell_type": "$(cell.kind)", "id": "cell-$number", "metadata": {},$unrun
                 "source": $(json(cell.text))}"""
end

function notebook(name::AbstractString)
    top, sections = sections_of(read(joinpath(PAGES, "$name.md"), String))
    cells = [top; merged(parts_of(read(joinpath(SCRIPTS, "$name.jl"), String)), sections)]
    return """
        {"nbformat": 4, "nbformat_minor": 5,
         "metadata": {"kernelspec": {"name": "vitro", "display_name": "Vitro", "language": "julia"},
                      "language_info": {"name": "julia"}},
         "cells": [
        $(join(map(json, cells, eachindex(cells)), ",\n"))
        ]}
        """
end

function write_notebooks(folder::String)
    mkpath(folder)
    for found in filter(!isnothing, match.(LESSON, readdir(PAGES)))
        write(joinpath(folder, "$(found[1]).ipynb"), notebook(found[1]))
    end
    write(joinpath(folder, "common.jl"), read(joinpath(SCRIPTS, "common.jl")))
end

length(ARGS) == 1 || error("usage: vitro notebooks.jl FOLDER")
write_notebooks(ARGS[1])
