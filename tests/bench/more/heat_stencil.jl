# n steps of heat diffusion on a plate, in bounds-checked loops and then in broadcasts over views.

function step_by_loops!(next, plate)
    for j in 2:size(plate, 2)-1, i in 2:size(plate, 1)-1
        next[i, j] = 0.25 * (plate[i-1, j] + plate[i+1, j] + plate[i, j-1] + plate[i, j+1])
    end
end

@views function step_by_views!(next, plate)
    next[2:end-1, 2:end-1] .= 0.25 .* (plate[1:end-2, 2:end-1] .+ plate[3:end, 2:end-1] .+
                                       plate[2:end-1, 1:end-2] .+ plate[2:end-1, 3:end])
end

function diffuse(step!, steps)
    plate = zeros(200, 200)
    plate[:, 1] .= 100.0
    next = copy(plate)
    for _ in 1:steps
        step!(next, plate)
        plate, next = next, plate
    end
    return round(Int, 1e6 * plate[100, 20])
end

run_kernel(n) = diffuse(step_by_loops!, n) + diffuse(step_by_views!, n)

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

main(isempty(ARGS) ? "3000" : ARGS[1])
