# What the lessons share: their layout, and a few ways to measure.

using Printf

"The number after the script's name, which makes a lesson smaller or larger."
lesson_size(default::Int) = isempty(ARGS) ? default : parse(Int, ARGS[1])

function heading(title::String)
    println("\n", title, "\n", '='^textwidth(title))
    flush(stdout)
end

"Prints a paragraph, filling its lines anew."
function say(text::String)
    column = 0
    for word in split(text)
        fits = 0 < column <= 92 - textwidth(word)
        print(fits ? ' ' : '\n', word)
        column = (fits ? column + 1 : 0) + textwidth(word)
    end
    println()
    flush(stdout)
end

"Shows a line of code and its result, as if it were typed at the prompt. `;` hides the result."
function prompt(code::String)
    println("\nvitro> ", replace(chomp(code), "\n" => "\n       "))
    ex = Meta.parse(code)
    # At the prompt, as in @snooped, your own methods are compiled at their first call.
    value = (@snooped Core.eval(Main, ex)).value
    value === nothing || endswith(chomp(code), ';') || println(repr("text/plain", value))
    return value
end

"""
The record of a first call of `f(args...)`: nothing is compiled beforehand, and everything that runs
is compiled.
"""
function first_call(f, args...)
    Vitro.reset!()
    GC.gc()
    return @snooped compile=:all invokelatest(f, args...)
end

"Runs `f` with some of the compiler's limits changed. `nothing` turns one off."
function with_limits(f; changes...)
    before = Vitro.limits()
    for (name, value) in changes
        Vitro.limit!(name, value)
    end
    try
        return f()
    finally
        for name in keys(changes)
            Vitro.limit!(name, before[name])
        end
    end
end

compile_seconds(record) = record.wall - record.phases.run

function duration(seconds::Real)
    seconds == 0 && return "none"
    seconds >= 1 && return @sprintf("%.2f s", seconds)
    seconds >= 1e-3 && return @sprintf("%.1f ms", seconds * 1e3)
    seconds >= 1e-6 && return @sprintf("%.1f µs", seconds * 1e6)
    seconds >= 1e-11 && return @sprintf("%.2f ns", seconds * 1e9)
    return @sprintf("%.0e ns", seconds * 1e9)
end

percent(part::Real, whole::Real) = @sprintf("%.1f%%", 100 * part / whole)
times(slow::Real, quick::Real) = @sprintf("%.1f times", slow / quick)

"One line of a table: a label, and columns aligned to the right."
function row(label, columns...)
    println(rstrip("  " * rpad(label, 40) * join(lpad(column, 14) for column in columns)))
    flush(stdout)
end

# LLVM starts at the first compilation, and no measurement should pay for that.
first_call(x -> x + 1, 1)
