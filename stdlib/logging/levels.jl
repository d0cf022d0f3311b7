# How much a message matters.

export LogLevel, BelowMinLevel, Debug, Info, Warn, Error, AboveMaxLevel

"The importance of a message. `Debug`, `Info`, `Warn` and `Error` are 1,000 apart."
struct LogLevel
    level::Int32
end

LogLevel(level::LogLevel) = level

const BelowMinLevel = LogLevel(-1000001)
const Debug = LogLevel(-1000)
const Info = LogLevel(0)
const Warn = LogLevel(1000)
const Error = LogLevel(2000)
const AboveMaxLevel = LogLevel(1000001)

Base.isless(a::LogLevel, b::LogLevel) = a.level < b.level
Base.isless(a::LogLevel, b::Integer) = a.level < b
Base.isless(a::Integer, b::LogLevel) = a < b.level
Base.:+(level::LogLevel, step::Integer) = LogLevel(level.level + step)
Base.:-(level::LogLevel, step::Integer) = LogLevel(level.level - step)
Base.convert(::Type{LogLevel}, level::Integer) = LogLevel(level)

function Base.show(io::IO, level::LogLevel)
    print(io, level === Debug ? "Debug" : level === Info ? "Info" : level === Warn ? "Warn" :
              level === Error ? "Error" : level === BelowMinLevel ? "BelowMinLevel" :
              level === AboveMaxLevel ? "AboveMaxLevel" : "LogLevel($(level.level))")
end
