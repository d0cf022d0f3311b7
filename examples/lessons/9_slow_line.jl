# Lesson 9: finding a slow line. See docs/lessons/9_slow_line.md.
#
#     vitro 9_slow_line.jl [SIDE]      of the square image

include("common.jl")
const SIDE = lesson_size(2000)
const image = [mod(i * j, 255) / 255 for i in 1:SIDE, j in 1:SIDE]

gain = 1.5

# Four versions of one function. Each mends what @snoop says of the one before.
function first_version(image)
    total = 0.0
    for i in axes(image, 1), j in axes(image, 2)
        colour = fill(image[i, j], 40)
        total += gain * colour[1 + j % 40]
    end
    return total
end

function with_an_argument(image, gain)
    total = 0.0
    for i in axes(image, 1), j in axes(image, 2)
        colour = fill(image[i, j], 40)
        total += gain * colour[1 + j % 40]
    end
    return total
end

function without_garbage(image, gain)
    total = 0.0
    for i in axes(image, 1), j in axes(image, 2)
        total += gain * image[i, j]
    end
    return total
end

function by_columns(image, gain)
    total = 0.0
    for j in axes(image, 2), i in axes(image, 1)
        total += gain * image[i, j]
    end
    return total
end

function second_call(f, args...)
    first_call(f, args...)
    return @snooped invokelatest(f, args...)
end

heading("1. Where the run went")
say("This is a second call, so there is nothing to compile.")
versions = [second_call(first_version, image)]
println("\n", versions[1])

heading("2. Without running")
say("`@unstable` finds the global by inference alone. It cannot tell what that costs.")
prompt("@unstable first_version(image)")

heading("3. One cause at a time")
for f in (with_an_argument, without_garbage, by_columns)
    push!(versions, second_call(f, image, gain))
end
causes(record) = [diagnosis.cause for diagnosis in record.diagnoses]
println()
row("", "time", "allocated", "  diagnosis")
for (f, record) in zip((first_version, with_an_argument, without_garbage, by_columns), versions)
    bytes = sum(line.bytes for line in record.lines; init = 0)
    row(f, duration(record.wall), "$(bytes >> 20) MiB", rpad("     " * join(causes(record), ", "), 14))
end
say("The last is $(times(versions[1].wall, versions[end].wall)) quicker than the first.")
