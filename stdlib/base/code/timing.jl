# Macros that measure the time and memory that an expression takes.

export @elapsed, @allocated, @allocations, @time, @showtime, @timed, @timev

seconds_since(start::UInt64) = (time_ns() - start) / 1e9

# What a stretch of a program used. runtime/natives/timing.c fills it in.
struct Usage
    nanoseconds::Int
    collecting::Int
    compiling::Int
    allocations::Int
    bytes::Int
end

usage_buffer() = buffer_new(Usage, 1)

# Code that evaluates `ex` into `value` and `usage`, and then `result`. Only builtins stand between
# the readings, so nothing of the library's is loaded or compiled on the expression's account.
measuring_code(ex, result) = quote
    local buffer = usage_buffer()
    foreign_call(:vitrolib_start_usage, Nothing, $(Tuple{Buffer{Usage}}), -1, buffer)
    local value = $(esc(ex))
    foreign_call(:vitrolib_stop_usage, Nothing, $(Tuple{Buffer{Usage}}), -1, buffer)
    local usage = buffer_get(buffer, 1)
    $result
end

"The seconds that evaluating `ex` takes."
macro elapsed(ex)
    return :(local start = time_ns(); $(esc(ex)); seconds_since(start))
end

"The bytes that evaluating `ex` allocates."
macro allocated(ex)
    return measuring_code(ex, :(usage.bytes))
end

"The number of allocations that evaluating `ex` makes."
macro allocations(ex)
    return measuring_code(ex, :(usage.allocations))
end

"""
Evaluates `ex`, and returns its `value` with the `time`, `bytes`, `gctime`, `allocations` and
`compile_time` that it took.
"""
macro timed(ex)
    return measuring_code(ex, quote
        (value = value, time = usage.nanoseconds / 1e9, bytes = usage.bytes,
         gctime = usage.collecting / 1e9, allocations = usage.allocations,
         compile_time = usage.compiling / 1e9)
    end)
end

"""
`@time [label] ex` prints the time and memory that `ex` takes, with the shares of the time that went
to collecting and compiling, and returns its value.
"""
macro time(ex)
    return measuring_code(ex, :(print_usage(usage, nothing); value))
end
macro time(label, ex)
    return measuring_code(ex, :(print_usage(usage, $(esc(label))); value))
end

"`@time`, with the expression itself as the label."
macro showtime(ex)
    return measuring_code(ex, :(print_usage(usage, $(string(ex))); value))
end

"`@time`, followed by each of its figures on a line of its own."
macro timev(ex)
    return measuring_code(ex, :(print_usage_in_full(usage, nothing); value))
end

macro timev(label, ex)
    return measuring_code(ex, :(print_usage_in_full(usage, $(esc(label))); value))
end

@noinline function print_usage_in_full(usage::Usage, @nospecialize(label))
    print_usage(usage, label)
    for (name, figure) in ("elapsed time (ns)" => usage.nanoseconds,
                           "gc time (ns)" => usage.collecting, "bytes allocated" => usage.bytes,
                           "allocations" => usage.allocations)
        println(rpad(name * ":", 20), figure)
    end
end

@noinline function print_usage(usage::Usage, @nospecialize(label))
    time = fixed_point(usage.nanoseconds / 1e9, 6)
    share(part::Int) = fixed_point(100 * part / usage.nanoseconds, 2)
    details = String[]
    usage.allocations > 0 && push!(details, describe_allocations(usage.allocations, usage.bytes))
    usage.collecting > 0 && push!(details, share(usage.collecting) * "% gc time")
    usage.compiling > 0 && push!(details, share(usage.compiling) * "% compilation time")
    print(label === nothing ? lpad(time, 10) : "$label: $time", " seconds")
    println(isempty(details) ? "" : " ($(join(details, ", ")))")
end

# A finite number, with exactly this many digits after the point.
fixed_point(x::Float64, digits::Int) = rounded_digits(x, true, digits)

function describe_bytes(bytes::Int)
    bytes < 1024 && return "$bytes bytes"
    power = min((63 - leading_zeros(bytes)) ÷ 10, 3)
    return string(fixed_point(bytes / 1024^power, 3), " ", "KMG"[power], "iB")
end

function describe_allocations(count::Int, bytes::Int)
    amount = count < 1000 ? string(count) :
             count < 10^6 ? fixed_point(count / 1e3, 2) * " k" : fixed_point(count / 1e6, 2) * " M"
    return string(amount, count == 1 ? " allocation: " : " allocations: ", describe_bytes(bytes))
end

"`Base.gc_live_bytes()` is how much the last collection found to be alive."
gc_live_bytes() = ccall(:vitrolib_live_bytes, Int, ())

"A number of bytes, in the largest unit of which there is at least one."
format_bytes(bytes::Integer) = describe_bytes(Int(bytes))
