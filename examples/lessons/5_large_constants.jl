# Lesson 5: a hundred million constants. See docs/lessons/5_large_constants.md.
#
#     vitro 5_large_constants.jl [NEURONS]      the size of the layer

include("common.jl")
const NEURONS = lesson_size(4096)
const INPUTS = 25_088
const SPLICED = 256 * NEURONS # about a hundredth of the layer

weight(i) = Float32(i % 1_000_003) / 1_000_003

# The most memory that the process has had. Linux counts LLVM's too, which @allocated does not.
peak_bytes() = 1024 * parse(Int, match(r"VmHWM:\s*(\d+)", read("/proc/self/status", String))[1])
forget_peak() = write("/proc/self/clear_refs", "5")

"The record of a first call, and how far it raised the process's memory."
function measure(f, args...)
    forget_peak()
    before = peak_bytes()
    record = first_call(f, args...)
    return (; record, bytes = max(peak_bytes() - before, 0))
end

# `$` splices the tuple itself into the code, as if every weight had been typed there.
@eval function neuron(inputs)
    weights = $(ntuple(weight, SPLICED))
    total = 0.0f0
    for i in eachindex(inputs)
        total += weights[i] * inputs[i]
    end
    return total
end

const signal = fill(0.5f0, SPLICED)
measure_neuron(; limits...) = with_limits(() -> measure(neuron, signal); limits...)

# The costliest goes last, so that the others cannot reuse the memory that it frees.
by_address = measure_neuron()
as_blob = measure_neuron(constant_size = nothing)
by_element = measure_neuron(constant_size = nothing, constant_elements = nothing)

heading("1. The problem")
say("""
`neuron` has $SPLICED weights spliced into it as a literal. With the limits constant_size and
constant_elements off, each becomes an object of its own in LLVM.""")
println("\n", by_element.record)

heading("2. Three ways to hand over the same bytes")
println()
row("", "compiling", "per weight", "bytes each")
for (label, (; record, bytes)) in ("element by element" => by_element,
                                   "as one blob of bytes" => as_blob,
                                   "by address (the default)" => by_address)
    seconds = compile_seconds(record)
    row(label, duration(seconds), duration(seconds / SPLICED), @sprintf("%.1f", bytes / SPLICED))
end
agree = by_element.record.value === as_blob.record.value === by_address.record.value
scale = NEURONS * INPUTS / SPLICED
say("""
A weight is 4 bytes. By address the first call is
$(times(by_element.record.wall, by_address.record.wall)) quicker, and the answers are
$(agree ? "the same" : "different").
Element by element, the whole layer would take about
$(duration(scale * compile_seconds(by_element.record))) and
$(@sprintf("%.1f", scale * by_element.bytes / 1e9)) GB.""")

heading("3. The cure, at full size")
const WEIGHTS = Matrix{Float32}(undef, INPUTS, NEURONS)
for i in eachindex(WEIGHTS)
    WEIGHTS[i] = weight(i)
end

function layer!(outputs, inputs)
    for j in eachindex(outputs)
        total = 0.0f0
        for i in eachindex(inputs)
            total += WEIGHTS[i, j] * inputs[i]
        end
        outputs[j] = total
    end
    return outputs
end

const inputs = fill(0.5f0, INPUTS)
whole_layer = measure(layer!, zeros(Float32, NEURONS), inputs)
say("`layer!` reads a `const` array of $(length(WEIGHTS)) weights. Its code holds one address.")
println()
row("the weights", @sprintf("%.1f MB", sizeof(WEIGHTS) / 1e6))
row("compiling", duration(compile_seconds(whole_layer.record)))
row("memory that compiling took", @sprintf("%.1f MB", whole_layer.bytes / 1e6))
row("running", duration(whole_layer.record.phases.run))

say("There is no copy: change a weight, and the same machine code sees it.")
println()
WEIGHTS[1, 1] += 1000
outputs = zeros(Float32, NEURONS)
after_change = @snooped layer!(outputs, inputs)
row("the first output, before", whole_layer.record.value[1])
row("after adding 1000 to a weight", after_change.value[1])
row("instances compiled since", after_change.counts.compiled)
