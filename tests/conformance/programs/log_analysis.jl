# Summarizing a web server's logs, spread over files.
using Printf

const LINE = r"""^(?<ip>\d+(?:\.\d+){3}) \s \[(?<h>\d\d):(?<m>\d\d)\] \s
                 "(?<verb>GET|POST) \s (?<path>[^?"]+)(?:\?(?<query>[^"]*))?" \s (?<status>\d{3}) \s (?<bytes>\d+|-)$"""x

function writelogs(dir)
    paths = ["/", "/about", "/api/items?page=2&sort=name", "/img/logo.png", "/api/login"]
    for day in 1:3
        open(joinpath(dir, @sprintf("access-%02d.log", day)), "w") do f
            for k in 1:20day
                @printf(f, "10.0.%d.%d [%02d:%02d] \"%s %s\" %d %s\n", day, k % 4, 7k % 24, 13k % 60,
                        k % 5 == 4 ? "POST" : "GET", paths[k%5+1], k % 7 == 0 ? 404 : 200, k % 7 == 0 ? "-" : k^3)
            end
        end
    end
    open(f -> println(f, "garbage line"), joinpath(dir, "access-02.log"), append = true)
    write(joinpath(dir, "README"), "not a log")
end

function human(n)
    i = n == 0 ? 0 : floor(Int, log(1024, n))
    string(round(n / 1024^i, digits = 1), " ", ("B", "KiB", "MiB")[i+1])
end

mktempdir() do dir
    writelogs(dir)
    files = filter(endswith(".log"), readdir(dir; join = true))
    println(basename.(files), " ", human(sum(filesize, files)))
    hits = RegexMatch[]
    for file in files, (n, line) in enumerate(eachline(file))
        m = match(LINE, line)
        m === nothing ? println("$(basename(file)):$n: skipped") : push!(hits, m)
    end
    println(hits[2])
    println(hits[1].captures, keys(hits[1]))
    traffic = mergewith(+, (Dict(m[:path] => something(tryparse(Int, m[:bytes]), 0)) for m in hits)...)
    for (path, n) in sort!(collect(traffic); by = last, rev = true)
        @printf("%-15s %10s\n", path, human(n))
    end
    byhour = zeros(Int, 4)
    for m in hits
        byhour[parse(Int, m[:h])÷6+1] += 1
    end
    println(byhour, " ", count(m -> m[:status] == "404", hits) // length(hits))
    query = first(m[:query] for m in hits if !isnothing(m[:query]))
    println([Pair(split(kv, '=')...) for kv in split(query, '&')])
    println(maximum(m -> parse.(Int, split(m[:ip], '.')), hits))
    rm(files[1]); println(isfile.(files), readchomp(joinpath(dir, "README")))
    try read(files[1], String) catch e; println(typeof(e)) end
end
