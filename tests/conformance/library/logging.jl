# Levels, the library's loggers, and users' own.
using Logging
tidy(text) = replace(text, r"/\S*/" => "")
function logged(f, make = ConsoleLogger, args...; options...)
    io = IOBuffer()
    with_logger(f, make(io, args...; options...))
    print(tidy(String(take!(io))))
end

println((Logging.Debug, Logging.Warn, LogLevel(5), Logging.Info + 1000, Logging.AboveMaxLevel))
println(Logging.Debug < Logging.Info <= Logging.Error, " ", Logging.Error.level)
function everything()
    x, named = 2, (a = 1, b = "two")
    @debug "hidden" error("not evaluated")
    @info "plain"
    @info "two\nlines" x x + 1 text = "quoted" named...
    @warn "a matrix" m = [1 2; 3 4]
    @error "failed" exception = ArgumentError("bad")
    @logmsg LogLevel(500) "between" _line = 7
    @warn "elsewhere" _module = nothing _file = "other.jl" _line = 1:2
    for i in 1:3
        @info "limited" i maxlog = 2
    end
end
logged(everything)
logged(everything, SimpleLogger)
logged(() -> @debug("shown"), ConsoleLogger, Logging.Debug)
logged(() -> @info("hidden"), SimpleLogger, Logging.Warn)
logged(() -> @info("long", v = collect(1:100)))
logged(() -> (@info("a"); @warn("b"^30)); right_justify = 30,
       meta_formatter = (level, args...) -> (:blue, "<$level>", "end"))
println(with_logger(() -> (@error("unheard"); current_logger()), NullLogger()) isa NullLogger)

struct Listing <: AbstractLogger
    lines::Vector{String}
end
Logging.min_enabled_level(::Listing) = Logging.BelowMinLevel
Logging.shouldlog(::Listing, level, mod, group, id) = group !== :quiet
Logging.handle_message(logger::Listing, level, message, mod, group, id, file, line; values...) =
    push!(logger.lines, "$level $(first(string(message), 20)) $mod $group $line $(keys(values))")
listing = Listing([])
previous = global_logger(listing)
@debug "first" n = 1
@info "second" _group = :quiet
@info error("in the message")
@info 42 _id = :mine
Logging.disable_logging(Logging.Info)
@info "disabled"
@warn "enabled"
Logging.disable_logging(Logging.BelowMinLevel)
println(global_logger(previous) === listing, " ", previous isa ConsoleLogger)
foreach(println, listing.lines)

ENV["JULIA_DEBUG"] = "Main"
logged(() -> @debug "asked for")
ENV["JULIA_DEBUG"] = "all,!logging"
logged(() -> @debug "excluded")

# Each task has its own logger, which starts as its maker's.
first_log, second_log = Listing([]), Listing([])
@sync for (name, logger) in ("a" => first_log, "b" => second_log)
    @async with_logger(logger) do
        yield()
        @info name
        wait(@async @info "child of $name")
    end
end
println((first_log.lines, second_log.lines, current_logger() === previous))
