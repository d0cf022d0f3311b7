# Values in a notebook. Each is sent as a *bundle*, a vector of `format => data` with every format
# that it can be shown in, and the front end picks the richest that it knows.

# The kernel gives these their methods.
function publish_bundle end
function publish_clearing end

struct NotebookDisplay <: AbstractDisplay end

const RICH_FORMATS = ("text/html", "image/svg+xml", "image/png", "image/jpeg", "text/markdown",
                      "text/latex")

plain_text(@nospecialize(x)) = written(io -> show(io, PlainText(), x))

# What `write_to(io)` writes, in the style of the prompt.
function written(@nospecialize(write_to))
    buffer = IOBuffer()
    write_to(with_property(with_property(buffer, :limit, true), :color, true))
    return String(take!(buffer))
end

# Text travels as it is, and other formats in Base64.
function data_of(mime::MIME, @nospecialize(x))
    data = repr(mime, x; context = :limit => true)
    data isa String && return data
    return endswith(string(mime), "+json") ? String(data) : Base64.base64encode(data)
end

function bundle_of(@nospecialize(x))
    bundle = Any["text/plain" => plain_text(x)]
    for format in RICH_FORMATS
        mime = MIME(format)
        showable(mime, x) && push!(bundle, format => data_of(mime, x))
    end
    return bundle
end

Base.display(::NotebookDisplay, @nospecialize(x)) = publish_bundle(bundle_of(x), false)
Base.display(::NotebookDisplay, ::PlainText, @nospecialize(x)) =
    publish_bundle(Any["text/plain" => plain_text(x)], false)

function Base.display(::NotebookDisplay, mime::MIME, @nospecialize(x))
    is_json_text = x isa String && endswith(string(mime), "+json")
    publish_bundle(Any[string(mime) => is_json_text ? x : data_of(mime, x)], false)
end

"""
    Base.Notebook.clear_output(wait = false)

Erases what the running cell has shown. With `wait`, that happens only when it next shows something,
so that an animation does not flicker.
"""
clear_output(wait::Bool = false) = is_active ? publish_clearing(wait) : nothing
