# Vitro.save: a record as a Chrome trace, or as a page that needs nothing but a browser.

@unobserved

"""
    Vitro.save(path, record)

Writes what `@snooped` returned to a file, and returns `path`. If it ends in `.html`, the file is a
page with a flame graph, tables, backedges and code. If it ends in `.json`, it is in Chrome's trace
format, which Perfetto and speedscope open.
"""
save(path::AbstractString, record::SnoopRecord) = invokelatest(write_record, String(path), record)

function write_record(path::String, record::SnoopRecord)
    is_page = endswith(path, ".html")
    is_page || endswith(path, ".json") ||
        throw(ArgumentError("a record is saved as FILE.html or FILE.json, not as $(repr(path))"))
    write(path, is_page ? snoop_page(record) : chrome_trace(record, 0))
    return path
end

chrome_trace(record::SnoopRecord, shortest_nanoseconds::Int) =
    ccall(:vitrolib_recorded_trace, String, (Recording, Int), record.recording,
          shortest_nanoseconds)

# Showing an instance's code means compiling it twice more, so only so many get theirs.
const FEWEST_LISTED = 3
const MOST_LISTED = 40
const SECONDS_FOR_LISTING = 3
const LONGEST_LISTING = 200_000

function clipped(text::String)
    ncodeunits(text) <= LONGEST_LISTING && return text
    return text[1:thisind(text, LONGEST_LISTING)] * "\n… and $(ncodeunits(text)) bytes in all"
end

# The code is made again, and a generated function or a lost definition can make that fail.
function page_listing(cost::InstanceCost, kind::Symbol)
    is_llvms = kind !== :optimized
    is_llvms && isempty(cost.compilations) && return ""
    try
        return clipped(listing(cost.instance.handle, kind))
    catch problem
        return "This code can no longer be made: $(sprint(showerror, problem))"
    end
end

# Empty for code that came from no file, or from one that cannot be read any more.
function source_text(file::Symbol)::String
    text = ccall(:vitrolib_library_source, Any, (Symbol,), file)
    text === nothing || return text
    try
        return isfile(String(file)) ? read(String(file), String) : ""
    catch problem
        problem isa SystemError || rethrow()
        return ""
    end
end

# The method's lines, with those after its last statement that are indented under it or end it.
function source_excerpt(cost::InstanceCost, lines::Vector)
    1 <= cost.line <= length(lines) || return ""
    indent(line) = ncodeunits(line) - ncodeunits(lstrip(line))
    last = ccall(:vitrolib_last_source_line, Int, (InstanceHandle,), cost.instance.handle)
    last = min(last, length(lines))
    margin = indent(lines[cost.line])
    while last < length(lines) && indent(lines[last + 1]) > margin
        last += 1
    end
    is_closed = last < length(lines) && indent(lines[last + 1]) == margin &&
                startswith(lstrip(lines[last + 1]), r"end\b")
    return clipped(join(lines[cost.line:last + is_closed], '\n'))
end

# The user's instances come before the library's, and the costliest first.
function page_listings(record::SnoopRecord)
    lines_of = Dict{Symbol,Any}()
    listings = Any[]
    start = time_ns()
    for is_library in (false, true), cost in record.instances
        is_full = length(listings) >= MOST_LISTED || seconds_since(start) > SECONDS_FOR_LISTING
        is_full && length(listings) >= FEWEST_LISTED && break
        cost.is_library == is_library || continue
        lines = get!(() -> split(source_text(cost.file), '\n'), lines_of, cost.file)
        push!(listings, (id = cost.instance.handle, source = source_excerpt(cost, lines),
                         typed = page_listing(cost, :optimized), llvm = page_listing(cost, :llvm),
                         assembly = page_listing(cost, :assembly)))
    end
    return listings
end

# The flame graph keeps events down to this share of the wall time.
const FINEST_DETAIL = 1e-5

# The build embeds these with the library's sources.
page_file(name::String) = source_text(Symbol("vitro/snoop/", name))

# The record goes in as JSON with every `<` escaped, and the script shows it only as text nodes.
# The holes in page.html are filled in one pass, so no text of the user's is taken for a hole.
function snoop_page(record::SnoopRecord)
    (; mode, wall, phases, counts, instances, methods, passes, compilations, inference,
       inference_parts, invalidations, limits, diagnoses) = record
    backedges = ccall(:vitrolib_recorded_backedges, Any, (Recording,), record.recording)
    data = (; mode, wall, phases, counts, instances, methods, passes, compilations, inference,
            inference_parts, invalidations, limits, diagnoses, backedges,
            listings = page_listings(record))
    trace = chrome_trace(record, max(1, round(Int, record.wall * 1e9 * FINEST_DETAIL)))
    return replace(page_file("page.html"), "{{style}}" => page_file("page.css"),
                   "{{script}}" => page_file("page.js"), "{{trace}}" => trace,
                   "{{record}}" => ccall(:vitrolib_json, String, (Any,), data))
end
