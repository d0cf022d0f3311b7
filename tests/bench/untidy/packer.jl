# Huffman and LZW coding of made-up prose, with strings of bits and a list kept sorted as a queue.
mutable struct Dice; s::UInt64; end
roll(d, n) = (d.s = d.s * 0x5851f42d4c957f2d + 0x14057b7ef767814f; Int(d.s >> 33) % n + 1)
d = Dice(5)
syllables = split("ka lo mi ra en tu so an ri pe ul da")
words = [join(syllables[roll(d, 12)] for _ in 1:roll(d, 3)) for _ in 1:400]
text = join((words[roll(d, roll(d, 400))] * (roll(d, 9) == 1 ? ".\n" : " ") for _ in 1:150_000))
function huffman(text)
    counts = Dict()
    for c in text
        counts[c] = get(counts, c, 0) + 1
    end
    queue = sort!(Any[(n, string(c), c) for (c, n) in counts], by = t -> t[1:2])
    while length(queue) > 1
        a, b = popfirst!(queue), popfirst!(queue)
        node = (a[1] + b[1], a[2] * b[2], [a[3], b[3]])
        insert!(queue, searchsortedfirst(queue, node, by = t -> t[1:2]), node)
    end
    codes = Dict()
    walk(t, path) = t isa Char ? (codes[t] = path) : (walk(t[1], path * "0"); walk(t[2], path * "1"))
    walk(queue[1][3], "")
    codes, queue[1][3]
end
function decode(bits, tree)
    out, node = IOBuffer(), tree
    for bit in bits
        node = node[bit == '0' ? 1 : 2]
        node isa Char && (print(out, node); node = tree)
    end
    String(take!(out))
end
function lzw(text)
    table = Dict(string(Char(i)) => i for i in 0:127)
    out, run = [], ""
    for c in text
        if haskey(table, run * c)
            run *= c
        else
            push!(out, table[run])
            table[run*c] = length(table)
            run = string(c)
        end
    end
    push!(out, table[run])
end
codes, tree = huffman(text)
bits = join(codes[c] for c in text)
packed = [parse(UInt8, join(chunk), base = 2) for chunk in Iterators.partition(bits, 8)]
println(length(text), " ", length(packed), " ", reduce(xor, packed), " ", decode(bits, tree) == text)
coded = lzw(text)
println(length(coded), " ", maximum(coded), " ", sum(coded) % 1000)
