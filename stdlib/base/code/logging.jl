# The logging macros that need no `using`. The rest is in the module Logging.

export @debug, @info, @warn, @error

const CoreLogging = Logging

"""
    @info message [name = value | expression | pairs...]...

Logs a message, with each value after it. The default logger prints it on `stderr`. `maxlog = n`
silences this call after it has run `n` times.
"""
macro info(message, details...)
    return Logging.log_call(Logging.Info, __module__, __source__, message, details)
end

"Like `@info`, but neither evaluated nor shown unless the logger or `JULIA_DEBUG` asks for it."
macro debug(message, details...)
    return Logging.log_call(Logging.Debug, __module__, __source__, message, details)
end

"Like `@info`, as a warning that says where it came from."
macro warn(message, details...)
    return Logging.log_call(Logging.Warn, __module__, __source__, message, details)
end

"Like `@info`, as an error that says where it came from. It does not throw."
macro error(message, details...)
    return Logging.log_call(Logging.Error, __module__, __source__, message, details)
end
