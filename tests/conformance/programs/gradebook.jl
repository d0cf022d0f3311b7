# A gradebook read from CSV, with missing marks.
using Printf

csv = """
name,group,hw1,hw2,exam
"O'Neil, Ann",A,88,92.5,79
Bjørn,B,,71,64
Chen,A,95,NA,98
Dmitri,B,55,61,
Émile,C,72,80,85.5
"""

fields(line) = [strip(m.captures[1], '"') for m in eachmatch(r"(?:^|,)(\"[^\"]*\"|[^,]*)", line)]
mark(s) = something(tryparse(Float64, s), missing)
mean(xs) = sum(xs) / count(_ -> true, xs)

header, lines... = readlines(IOBuffer(csv))
columns = Tuple(Symbol.(split(header, ',')))
rows = map(lines) do line
    f = fields(line)
    NamedTuple{columns}((String(f[1]), only(f[2]), mark.(f[3:end])...))
end
marks = [getproperty(r, c) for r in rows, c in columns[3:end]]
display(marks)
println()
println(sum(ismissing, marks), " missing; ", map(mean ∘ skipmissing, eachcol(marks)))

weights = [0.2, 0.2, 0.6]
final = coalesce.(marks, 0) * weights
letter(x) = "FDCBA"[searchsortedlast([0, 60, 70, 80, 90], x)]
rank = invperm(sortperm(final, rev = true))
width = maximum(textwidth(r.name) for r in rows)
for (r, f, k) in zip(rows, final, rank)
    @printf("%d. %s %6.2f %c\n", k, rpad(r.name, width), f, letter(f))
end

groups = Dict{Char,Vector{Float64}}()
for (r, f) in zip(rows, final)
    mergewith!(vcat, groups, Dict(r.group => [f]))
end
for g in sort!([keys(groups)...])
    println(g, " => ", round(mean(groups[g]), digits = 2))
end

best = argmax(r -> coalesce(r.exam, -Inf), rows)
println(merge(best, (bonus = true,)))
println(sort(marks[:, 3]), " ", marks[:, 1] .> 80, " ", any(marks[:, 2] .> 99), " ", all(marks[:, 2] .> 70))
println(findall(ismissing, marks))
complete = filter(r -> !any(ismissing, r), rows)
println(getfield.(complete, :name), keys(first(complete)))
println(mapslices(c -> maximum(skipmissing(c)), marks, dims = 1), argmax(skipmissing(marks[:, 1])))
