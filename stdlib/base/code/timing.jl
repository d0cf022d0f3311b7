# Macros that measure the time and memory that an expression takes.

export @elapsed, @allocated, @time, @timed

allocated_bytes() = ccall(:vitrolib_allocated_bytes, Int, ())
collection_seconds() = ccall(:vitrolib_collection_nanoseconds, Int, ()) / 1e9
seconds_since(start::UInt64) = (time_ns() - start) / 1e9

"The seconds that evaluating `ex` takes."
macro elapsed(ex)
    return :(local start = time_ns(); $(esc(ex)); seconds_since(start))
end

"The bytes that evaluating `ex` allocates."
macro allocated(ex)
    return :(local before = allocated_bytes(); $(esc(ex)); allocated_bytes() - before)
end

"Evaluates `ex`, and returns its `value` with the `time`, `bytes` and `gctime` that it took."
macro timed(ex)
    return quote
        local collecting = collection_seconds()
        local before = allocated_bytes()
        local start = time_ns()
        local value = $(esc(ex))
        local time = seconds_since(start)
        local bytes = allocated_bytes() - before
        (value = value, time = time, bytes = bytes, gctime = collection_seconds() - collecting)
    end
end

"`@time [label] ex` prints the time and memory that `ex` takes, and returns its value."
macro time(ex)
    return :(@time nothing $(esc(ex)))
end
macro time(label, ex)
    return quote
        local before = allocated_bytes()
        local start = time_ns()
        local value = $(esc(ex))
        print_timing(seconds_since(start), allocated_bytes() - before, $(esc(label)))
        value
    end
end

@noinline function print_timing(seconds::Float64, bytes::Int, @nospecialize(label))
    whole, fraction = divrem(round(Int, seconds * 1e6), 1_000_000)
    time = string(whole, ".", string(fraction; pad = 6))
    print(label === nothing ? lpad(time, 10) : "$label: $time", " seconds")
    println(bytes > 0 ? " ($(describe_bytes(bytes)) allocated)" : "")
end

function describe_bytes(bytes::Int)
    bytes < 1024 && return "$bytes bytes"
    power = min((63 - leading_zeros(bytes)) ÷ 10, 3)
    return string(round(bytes / 1024^power; digits = 3), " ", "KMG"[power], "iB")
end
