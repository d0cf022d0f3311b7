# Correcting n misspelt words: every string one edit away is built from slices and looked up in a
# table of word frequencies, which is counted from a made-up text.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

const SYLLABLES = split("ba ker lo min sto ra ve qui th an er po lu dis ing ment")

random_word(rng) = join(SYLLABLES[1+draw!(rng, length(SYLLABLES))] for _ in 0:1+draw!(rng, 3))

function random_sentence(rng)
    return uppercasefirst(join((random_word(rng) for _ in 0:4+draw!(rng, 8)), ' ')) * "."
end

function word_frequencies(text)
    frequencies = Dict{String,Int}()
    for token in eachsplit(text)
        word = lowercase(strip(ispunct, token))
        frequencies[word] = get(frequencies, word, 0) + 1
    end
    return frequencies
end

function single_edits(word)
    cuts = [(word[1:i], word[i+1:end]) for i in 0:length(word)]
    deletions = [left * right[2:end] for (left, right) in cuts if !isempty(right)]
    swaps = [left * right[2] * right[1] * right[3:end]
             for (left, right) in cuts if length(right) > 1]
    changes = [left * letter * right[2:end]
               for (left, right) in cuts if !isempty(right) for letter in 'a':'z']
    insertions = [left * letter * right for (left, right) in cuts for letter in 'a':'z']
    return Set([deletions; swaps; changes; insertions])
end

function correct(word, frequencies)
    haskey(frequencies, word) && return word
    known = filter(in(keys(frequencies)), single_edits(word))
    return isempty(known) ? word : argmax(candidate -> (frequencies[candidate], candidate), known)
end

function misspell(rng, word)
    letters = collect(word)
    letters[1+draw!(rng, length(letters))] = 'a' + draw!(rng, 26)
    return String(letters)
end

function run_kernel(n)
    rng = Lcg(1)
    frequencies = word_frequencies(join((random_sentence(rng) for _ in 1:10n), ' '))
    corrected = [correct(misspell(rng, random_word(rng)), frequencies) for _ in 1:n]
    return sum(word -> sum(codepoint, word) * (1 + get(frequencies, word, 0)), corrected)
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

main(isempty(ARGS) ? "800" : ARGS[1])
