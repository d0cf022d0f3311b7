# Hygiene in definitions, keywords, fields, nested macros and macros that define macros.
module Library
helper(x) = (:library, x)
setting = :library
macro scoped(ex)
    :((map(setting -> setting + 1, (1,)), setting, let found = helper(0); found end, $(esc(ex))))
end
macro define(name)
    quote
        private(x) = helper(x)
        const table = [1]
        function $(esc(name))(x, y = table; key = 2, rest...)
            (private(x), y, key, $(esc(:key)), keys(rest))
        end
    end
end
macro record(name)
    quote
        struct $(esc(name)){T<:Real}
            value::T
            label::String
        end
        Base.length(r::$(esc(name))) = r.value
    end
end
macro checked()
    :(struct Checked
        n::Int
        Checked(n) = new(abs(n))
    end)
end
macro named()
    :(let a = 1, b = 2, t = (b = 2,); ((; a, b), (c = a,), t.b, pairs_of(; a, d = 4)) end)
end
pairs_of(; options...) = values(options)
macro inner(ex)
    :(v = 100; ($(esc(ex)), v))
end
macro outer(ex)
    :(v = 10; (@inner(v + $(esc(ex))), v))
end
macro guarded(ex)
    :(try $(esc(ex)) catch e; (typeof(e), $(esc(:e))) end)
end
macro lastof(v)
    :($(esc(v))[end] + $(esc(v))[begin])
end
macro assign(target, value)
    :(local tmp = $(esc(value)); $(esc(target)) = tmp .+ 1)
end
macro maker(name, value)
    esc(:(macro $name(x)
        :($($value) + $(esc(x)))
    end))
end
macro several(a, b)
    Expr(:toplevel, esc(:($a = $helper(1))), esc(:($b() = $a)))
end
macro quoted(ex)
    :(:(f($($(esc(ex))), tmp)))
end
macro squares(n)
    :([i^2 for i in 1:$(esc(n)) if i != $(esc(:i))])
end
macro apply(f, x)
    :($(esc(f))($(esc(x))))
end
macro bounded()
    :(function (x::T, ::Vector{<:T}) where {T<:Real}; T end)
end
macro line()
    __source__.line
end
end
helper(x) = :main
setting = :main
Library.@define made
Library.@record Record
Library.@checked
Library.@maker addfive 5
Library.@several one_value get_value
function uses()
    v = 1; e = :mine; tmp = 0; i = 2; setting = :local
    println(Library.@scoped(setting), " ", Library.@named)
    println(Library.@outer(v), " ", Library.@guarded(error("x")), " ", Library.@lastof([1, 2, 5]))
    Library.@assign (v, tmp) (tmp, v)
    println((v, tmp), " ", @addfive(v), " ", Library.@quoted(v), " ", Library.@squares(3))
    println(Library.@apply(4) do x; x + v end, " ", Library.@bounded()(1, [2]), " ", Library.@line)
end
uses()
println(made(1), made(1, 2; key = 3, z = 4), " ", @isdefined(private), " ", @isdefined(table))
println(Record(2, "r"), " ", length(Record(3, "")), " ", fieldnames(Record), " ", Checked(-1), " ", get_value())
expanded = @macroexpand Library.@outer(w)
w = 5
println(eval(expanded), " ", eval(@macroexpand Library.@named))
macro counter()
    :(global hits += 1)
end
macro reset()
    :(global hits = 0)
end
hit() = @counter
@reset
println(hit(), hit(), hits)
name = :field
println(:(a.$name), " ", :(:($($name))).head, " ", eval(eval(:(:($($(1 + 1)) + 1)))), " ", :($([1, 2]...), 3))
fresh() = :(f(x))
println(fresh() !== fresh(), " ", fresh() == fresh())
