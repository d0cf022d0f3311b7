# What the saved pages share. The build embeds the files of this folder with the library's sources.

@unobserved

page_file(name::String) =
    ccall(:vitrolib_library_source, Any, (Symbol,), Symbol("vitro/pages/", name))::String

# The data goes in as JSON with every `<` escaped, and the scripts show it only as text nodes. The
# holes are filled in one pass, so no text of the user's is taken for a hole.
function filled_page(name::String, @nospecialize(data), holes::Pair{String,String}...)
    return replace(page_file("$name.html"), "{{style}}" => page_file("page.css"),
                   "{{common}}" => page_file("common.js"), "{{script}}" => page_file("$name.js"),
                   "{{data}}" => ccall(:vitrolib_json, String, (Any,), data), holes...)
end

# The `excerpts` of source, and the `rows` of each listing; see runtime/natives/snoop/excerpts.c.
linked_listings(instance::MethodInstance, listings::Vector{Any}) =
    ccall(:vitrolib_linked_listings, Any, (InstanceHandle, Any), instance.handle, listings)
