# Output for people: formats other than plain text, and the displays that show them.

export display, redisplay, displayable, showable, istextmime, pushdisplay, popdisplay
export AbstractDisplay, TextDisplay, HTML, Text, @html_str, @text_str

const MimeName = Union{MIME,AbstractString}

"Whether `show` has a method that writes `x` in the format `mime`."
showable(mime::MimeName, @nospecialize(x)) =
    mime isa MIME ? hasmethod(show, Tuple{IO,typeof(mime),typeof(x)}) : showable(MIME(mime), x)

"Whether the format `mime` is a kind of text."
function istextmime(mime::MimeName)
    mime isa MIME || return istextmime(MIME(mime))
    name = string(mime)
    return startswith(name, "text/") || endswith(name, "+xml") || name in TEXT_FORMATS
end

const TEXT_FORMATS = ("application/ecmascript", "application/javascript", "application/json",
                      "application/julia", "application/postscript", "application/x-latex",
                      "application/xml", "model/vrml", "model/x3d+vrml")

# A string or a vector of bytes is taken to be in the format already.
@noinline function repr(name::MimeName, @nospecialize(x); context = nothing)
    mime = MIME(name)
    mime isa PlainText && return sprint(show, mime, x; context)::String
    istextmime(mime) && return x isa String ? x : sprint(show, mime, x; context)::String
    return x isa Vector{UInt8} ? x : Vector{UInt8}(sprint(show, mime, x; context))
end

"The supertype of places to which `display` can send a value. A subtype defines `display(d, x)`."
abstract type AbstractDisplay end

"`TextDisplay(io)` displays formats of text by writing them to `io`."
struct TextDisplay <: AbstractDisplay
    io::IO
end

flush(d::TextDisplay) = flush(d.io)
close(d::TextDisplay) = close(d.io)

# Those that the program has pushed, or `nothing` before the first.
global pushed_displays::Any = nothing

"Makes `d` the first display that `display` tries."
function pushdisplay(d::AbstractDisplay)
    pushed_displays === nothing && (global pushed_displays = AbstractDisplay[])
    return push!(pushed_displays, d)
end

"Removes the latest display that was pushed, or the display `d`, and returns it."
popdisplay() = pop!(something(pushed_displays, []))

function popdisplay(d::AbstractDisplay)
    i = findlast(==(d), something(pushed_displays, []))
    return i === nothing ? throw(KeyError(d)) : popat!(pushed_displays, i)
end

# Whether some display that was pushed has shown `args`. One declines by having no method.
function is_displayed_elsewhere(@nospecialize(args...))
    for d in reverse(pushed_displays)
        try
            display(d, args...)
            return true
        catch e
            e isa MethodError && (e.f === display || e.f === show) || rethrow()
        end
    end
    return false
end

"""
    display([d,] [mime,] x)

Shows `x` on the latest display that can. By default that writes the long form that the REPL uses,
and ends the line. It is never redirected.
"""
@noinline function display(@nospecialize(x))
    pushed_displays === nothing || (is_displayed_elsewhere(x) && return)
    show(isinteractive() ? prompt_output() : CONSOLE, PlainText(), x)
    print(CONSOLE, "\n")
end

function display(mime::MimeName, @nospecialize(x))
    pushed_displays !== nothing && is_displayed_elsewhere(MIME(mime), x) && return
    display(TextDisplay(CONSOLE), MIME(mime), x)
end

display(d::AbstractDisplay, mime::AbstractString, @nospecialize(x)) = display(d, MIME(mime), x)
display(d::TextDisplay, @nospecialize(x)) = display(d, PlainText(), x)

function display(d::TextDisplay, mime::MIME, @nospecialize(x))
    istextmime(mime) || throw(MethodError(display, (d, mime, x)))
    show(d.io, mime, x)
    println(d.io)
end

"Like `display`, for a value that may be on display already."
redisplay(@nospecialize(args...)) = display(args...)

"`displayable([d,] mime)` tells whether `d`, or any display in use, can show the format."
displayable(mime::MimeName) =
    istextmime(mime) || any(d -> displayable(d, MIME(mime)), something(pushed_displays, ()))
displayable(d::AbstractDisplay, mime::MimeName) =
    !(mime isa MIME) ? displayable(d, MIME(mime)) :
    d isa TextDisplay ? istextmime(mime) : hasmethod(display, Tuple{typeof(d),typeof(mime),Any})

"`HTML(content)` shows as `text/html`. The content is markup, or a function that writes it."
mutable struct HTML{T}
    content::T
end

"`Text(content)` shows as plain text, without quotes. The content may be a function that writes it."
mutable struct Text{T}
    content::T
end

HTML(a, b, more...) = HTML(io -> print(io, a, b, more...))

write_content(io::IO, content) = content isa Function ? content(io) : print(io, content)
show(io::IO, ::MIME{Symbol("text/html")}, html::HTML) = write_content(io, html.content)
show(io::IO, text::Text) = write_content(io, text.content)
==(a::T, b::T) where {T<:HTML} = a.content == b.content
==(a::T, b::T) where {T<:Text} = a.content == b.content
hash(x::HTML, h::UInt64) = hash(x.content, hash(HTML, h))
hash(x::Text, h::UInt64) = hash(x.content, hash(Text, h))

"An `HTML` with this markup."
macro html_str(markup)
    return :(HTML($markup))
end

"A `Text` with this content."
macro text_str(content)
    return :(Text($content))
end

# Programs name these functions as `Base.Multimedia.display` too.
const Multimedia = Base
