# A snoop record as the table that @snoop prints.

const BAR_WIDTH = 30

# Three significant digits, in the unit that suits.
function duration(seconds::Float64)
    scale, unit = seconds >= 1 ? (1.0, "s") : seconds >= 1e-3 ? (1e3, "ms") : (1e6, "µs")
    amount = seconds * scale
    digits = amount >= 100 ? 0 : amount >= 10 ? 1 : 2
    whole, fraction = divrem(round(Int, amount * 10^digits), 10^digits)
    return digits == 0 ? "$whole $unit" : "$whole.$(lpad(fraction, digits, '0')) $unit"
end

function show_row(io::IO, label::String, seconds::Float64, wall::Float64)
    share = seconds / wall
    print(io, "\n  ", rpad(label, 18), lpad(duration(seconds), 8), lpad(round(Int, 100share), 5), '%')
    bar = '█'^round(Int, BAR_WIDTH * share)
    isempty(bar) || print(io, "  ", bar)
end

count_instances(count::Int) = count == 1 ? "1 instance" : "$count instances"

function Base.show(io::IO, record::SnoopRecord)
    (; wall, phases, counts) = record
    print(io, "@snoop: ", duration(wall), " in mode ", record.mode, "; ")
    if counts.compiled == 0
        print(io, "nothing was compiled")
    else
        print(io, count_instances(counts.inferred), " inferred, ", counts.compiled, " compiled")
    end
    counts.invalidated > 0 && print(io, "; ", count_instances(counts.invalidated), " invalidated")
    if counts.compiled > 0
        backend = phases.codegen + phases.llvm_opt + phases.llvm_emit + phases.link
        show_row(io, "inference", phases.infer + phases.optimize, wall)
        show_row(io, "codegen and LLVM", backend, wall)
        println(io)
    end
    for (phase, seconds) in zip(PHASES, phases)
        seconds > 0 && show_row(io, String(phase), seconds, wall)
    end
end
