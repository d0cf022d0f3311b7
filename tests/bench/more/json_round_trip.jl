# Writing n records as JSON to an IOBuffer, and reading them back by recursive descent.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

write_json(io, value::Real) = print(io, value)
write_json(io, text::AbstractString) = print(io, '"', replace(text, '"' => "\\\""), '"')
write_json(io, (key, value)::Pair) = (write_json(io, key); print(io, ": "); write_json(io, value))

function write_json(io, items::Union{AbstractVector,AbstractDict})
    opening, closing = items isa AbstractDict ? "{}" : "[]"
    print(io, opening)
    for (i, item) in enumerate(items)
        i > 1 && print(io, ", ")
        write_json(io, item)
    end
    print(io, closing)
end

mutable struct Reader
    text::String
    position::Int
end

current(reader::Reader) = reader.text[reader.position]

function next!(reader::Reader)
    character, reader.position = iterate(reader.text, reader.position)
    return character
end

# Skips separators, and says whether anything comes before `closing`.
function has_more!(reader, closing)
    while current(reader) in (' ', ',', ':')
        next!(reader)
    end
    return current(reader) != closing || (next!(reader); false)
end

function read_json!(reader)
    start = reader.position
    opening = next!(reader)
    if opening == '"'
        buffer = IOBuffer()
        while (character = next!(reader)) != '"'
            write(buffer, character == '\\' ? next!(reader) : character)
        end
        return String(take!(buffer))
    elseif opening in "[{"
        items = Any[]
        while has_more!(reader, opening == '[' ? ']' : '}')
            push!(items, read_json!(reader))
        end
        return opening == '[' ? items : Dict{String,Any}(zip(items[1:2:end], items[2:2:end]))
    end
    reader.position = findnext(in(",]}"), reader.text, start)
    token = SubString(reader.text, start, reader.position - 1)
    return '.' in token ? parse(Float64, token) : parse(Int, token)
end

function run_kernel(n)
    rng = Lcg(1)
    records = [Dict("name" => "café \"$(draw!(rng, 1000))\"", "price" => draw!(rng, 10_000) / 100,
                    "stock" => [draw!(rng, 500) for _ in 1:4]) for _ in 1:n]
    return sum(read_json!(Reader(sprint(write_json, records), 1))) do record
        length(record["name"]) + round(Int, 100 * record["price"]) + sum(record["stock"])
    end
end

function main(arg)
    checksum = run_kernel(parse(Int, arg))
    best = Inf
    for _ in 1:3
        start = time_ns()
        run_kernel(parse(Int, arg)) == checksum || error("checksum changed between runs")
        best = min(best, (time_ns() - start) / 1e9)
    end
    println(checksum)
    println(stderr, "seconds=", best)
end

main(isempty(ARGS) ? "16000" : ARGS[1])
