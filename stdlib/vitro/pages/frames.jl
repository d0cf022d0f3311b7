# Pages inside another page, such as a notebook. Each gets a frame in a sandbox, where its scripts
# run but can reach nothing outside. The reader can drag the frame's corner.

@unobserved

function print_frame(io::IO, title::String, page::String)
    print(io, "<div style=\"height: 760px; resize: vertical; overflow: hidden\">",
          "<iframe title=\"", title, "\" sandbox=\"allow-scripts\" ",
          "style=\"width: 100%; height: 100%; border: 0\" srcdoc=\"",
          replace(page, '&' => "&amp;", '"' => "&quot;", '<' => "&lt;", '>' => "&gt;"),
          "\"></iframe></div>")
end

Base.show(io::IO, ::MIME"text/html", record::SnoopRecord) =
    print_frame(io, "@snoop", invokelatest(snoop_page, record, "", ""))
Base.show(io::IO, ::MIME"text/html", e::Exploration) = print_frame(io, "@explore", explorer_page(e))
