# Vitro.save: a record as a Chrome trace, or as a page that needs nothing but a browser.

@unobserved

"""
    Vitro.save(path, record)
    Vitro.save(path, exploration)

Writes what `@snooped` or `@explore` returned to a file, and returns `path`. If it ends in `.html`,
the file is a page that needs only a browser. If it ends in `.json`, it is a record in Chrome's trace
format, which Perfetto and speedscope open.
"""
save(path::AbstractString, record::SnoopRecord) =
    invokelatest(write_record, String(path), record, "", "")

function write_record(path::String, record::SnoopRecord, script::String, ending::String)
    is_page = endswith(path, ".html")
    is_page || endswith(path, ".json") ||
        throw(ArgumentError("a record is saved as FILE.html or FILE.json, not as $(repr(path))"))
    write(path, is_page ? snoop_page(record, script, ending) : chrome_trace(record, 0))
    return path
end

chrome_trace(record::SnoopRecord, shortest_nanoseconds::Int) =
    ccall(:vitrolib_recorded_trace, String, (Recording, Int), record.recording,
          shortest_nanoseconds)

# Listing compiled code means running LLVM twice more, so only so many instances get theirs.
const FEWEST_LISTED = 3
const SECONDS_FOR_LISTING = 3
const MOST_LISTED = (users = 200, library = 50)

# Without LLVM's library there are none, and a `show` method of the user's may throw.
function recorded_listings(record::SnoopRecord, cost::InstanceCost)
    try
        return ccall(:vitrolib_recorded_listings, Any, (Recording, InstanceHandle),
                     record.recording, cost.instance.handle)
    catch problem
        problem isa InterruptException && rethrow()
        return Any[]
    end
end

# The user's instances come before the library's, and the costliest first.
function page_listings(record::SnoopRecord)
    listed = Any[]
    start = time_ns()
    for is_library in (false, true)
        room = MOST_LISTED[1 + is_library]
        for cost in record.instances
            is_late = length(listed) >= FEWEST_LISTED && seconds_since(start) > SECONDS_FOR_LISTING
            (room == 0 || is_late) && break
            cost.is_library == is_library || continue
            room -= 1
            code = linked_listings(cost.instance, recorded_listings(record, cost))
            push!(listed, (; id = cost.instance.handle, cost.instance.state, code...))
        end
    end
    return listed
end

# The source of each method, for its instances that have no listings.
function page_sources(record::SnoopRecord)
    sources = Dict{Tuple{Symbol,Int},Any}()
    for cost in record.instances
        get!(sources, (cost.file, cost.line)) do
            (; cost.file, cost.line, linked_listings(cost.instance, Any[]).excerpts)
        end
    end
    return collect(Any, values(sources))
end

# The flame graph keeps events down to this share of the wall time.
const FINEST_DETAIL = 1e-5

function snoop_page(record::SnoopRecord, script::String, ending::String)
    (; mode, wall, phases, tiers, samples, lines, counts, instances, methods, passes, compilations,
       inference, inference_parts, invalidations, limits, diagnoses) = record
    backedges = ccall(:vitrolib_recorded_backedges, Any, (Recording,), record.recording)
    data = (; script, ending, mode, wall, phases, tiers, samples, lines, counts, instances, methods,
            passes, compilations, inference, inference_parts, invalidations, limits, diagnoses,
            backedges, listings = page_listings(record), sources = page_sources(record))
    trace = chrome_trace(record, max(1, round(Int, record.wall * 1e9 * FINEST_DETAIL)))
    return filled_page("snoop", data, "{{trace}}" => trace, "{{flame}}" => page_file("flame.js"),
                       "{{tables}}" => page_file("tables.js"))
end
