# Pages inside another page, such as a notebook. Each gets a frame in a sandbox, where its scripts
# run but can reach nothing outside. The reader can drag the frame's corner.
#
# This file is not @unobserved, since the interpreter would take seconds to escape a large page.

html_escaped(text::String) =
    replace(replace(replace(text, '&' => "&amp;"), '"' => "&quot;"), '<' => "&lt;")

function print_frame(io::IO, title::String, page::String)
    print(io, "<div style=\"height: 760px; resize: vertical; overflow: hidden\">",
          "<iframe title=\"", title, "\" sandbox=\"allow-scripts\" ",
          "style=\"width: 100%; height: 100%; border: 0\" srcdoc=\"", html_escaped(page),
          "\"></iframe></div>")
end

# Each adds over a kilobyte to the page, which a notebook sends again whenever it is saved.
const MOST_FRAMED_INSTANCES = 3000

function Base.show(io::IO, ::MIME"text/html", record::SnoopRecord)
    count = length(record.instances)
    count <= MOST_FRAMED_INSTANCES &&
        return print_frame(io, "@snoop", invokelatest(snoop_page, record, "", ""))
    print(io, "<pre>", html_escaped(string(record)), "</pre><p>With ", count, " instances, the ",
          "page is too large to show here. <code>Vitro.save(\"page.html\", record)</code> writes ",
          "it to a file.</p>")
end

Base.show(io::IO, ::MIME"text/html", e::Exploration) = print_frame(io, "@explore", explorer_page(e))
