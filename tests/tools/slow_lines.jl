# Nine classic mistakes, each in a loop, under a higher-order function and two calls down. The line
# to blame ends in `# cause`, and each program has a corrected twin.
using Test

const N = 200_000
const xs = rand(N)
const rows = [rand(4) for _ in 1:20_000]
const sizes = [mod1(i, 3) for i in 1:20_000]
const matrix = rand(1000, 1000)
const wide = rand(50, 20_000)

struct Loose; mass::Real; end
struct Tight; mass::Float64; end
const loose, tight = Loose.(xs), Tight.(xs)
length_of(::Val{n}) where {n} = n
scale = 2.0
const SCALE = 2.0

# Cause, name, and for each way of writing it the slow program and the corrected one.
const MISTAKES = [
    (:untyped_global, :scale, [
        """function run()
               s = 0.0
               for x in xs
                   s += scale * x  # cause
               end
               s
           end""" => ["scale" => "SCALE"],
        """scaled(x) = scale * x  # cause
           run() = sum(scaled, xs)""" => ["scale *" => "SCALE *"],
        """factor() = scale  # cause
           scaled(x) = factor() * x
           function run()
               s = 0.0
               for x in xs
                   s += scaled(x)
               end
               s
           end""" => ["= scale " => "= SCALE "]]),
    (:abstract_field, :mass, [
        """function run()
               s = 0.0
               for p in loose
                   m = p.mass  # cause
                   s += m * m
               end
               s
           end""" => ["loose" => "tight"],
        """run() = [2 * weight(p) for p in loose]
           weight(p) = p.mass  # cause""" => ["loose" => "tight"],
        """@noinline mass(p) = p.mass  # cause
           @noinline energy(p) = 0.5 * mass(p)^2
           function run()
               s = 0.0
               for p in loose
                   s += energy(p)
               end
               s
           end""" => ["loose" => "tight"]]),
    (:boxed_capture, :r, [
        """function run(r = 2.0)
               r < 0 && (r = -r)
               scaled = x -> x * r  # cause
               s = 0.0
               for x in xs
                   s += scaled(x)
               end
               s
           end""" => ["r < 0 && (r = -r)" => ""],
        """function run()
               r = 0.0
               foreach(xs) do x
                   r += x  # cause
               end
               r
           end""" => ["r = 0.0" => "r = Ref(0.0)", "r += x" => "r[] += x"],
        """function scaled(r)
               r = abs(r)
               [x * r for x in xs]  # cause
           end
           total(r) = sum(scaled(r))
           run() = total(2.0)""" => ["r = abs(r)" => ""]]),
    (:unstable_variable, :s, [
        """function run()
               s = 0
               for _ in 1:10, x in xs
                   s += x  # cause
               end
               s
           end""" => ["s = 0" => "s = 0.0"],
        """function total(v)
               s = 0
               for x in v
                   s += x  # cause
               end
               s
           end
           run() = map(total, fill(xs, 10))""" => ["s = 0" => "s = 0.0"],
        """function halve(n)
               s = 1
               for i in 1:n
                   s = s / 2 + i  # cause
               end
               s
           end
           twice(n) = halve(n) + halve(n + 1)
           run() = twice(5N)""" => ["s = 1" => "s = 1.0"]]),
    (:splat, :row, [
        """function run()
               s = 0.0
               for row in rows
                   s += max(row...)  # cause
               end
               s
           end""" => ["max(row...)" => "maximum(row)"],
        """run() = sum(row -> +(row...), rows)  # cause""" => ["+(row...)" => "sum(row)"],
        """least(row) = min(row...)  # cause
           doubled(row) = 2 * least(row)
           function run()
               s = 0.0
               for row in rows
                   s += doubled(row)
               end
               s
           end""" => ["min(row...)" => "minimum(row)"]]),
    (:runtime_parameter, :Val, [
        """function run()
               s = 0
               for n in sizes
                   v = Val(n)  # cause
                   s += length_of(v)
               end
               s
           end""" => ["Val(n)" => "Val(3)"],
        """run() = sum(n -> sum(ntuple(identity, Val(n))), sizes)  # cause""" =>
            ["sum(ntuple(identity, Val(n)))" => "sum(1:n)"],
        """lifted(n) = Val{n}()  # cause
           measured(n) = length_of(lifted(n))
           function run()
               s = 0
               for n in sizes
                   s += measured(n)
               end
               s
           end""" => ["Val{n}" => "Val{2}"]]),
    (:allocation, nothing, [
        """function run()
               s = 0.0
               for j in axes(wide, 2)
                   column = wide[:, j]  # cause
                   s += sum(column)
               end
               s
           end""" => ["wide[:, j]" => "@view wide[:, j]"],
        """run() = sum(column -> sum(column .* column), eachcol(wide))  # cause""" =>
            ["sum(column .* column)" => "sum(abs2, column)"],
        """moved(v) = v .+ 1.0  # cause
           advance(v) = moved(v)
           function run()
               v = zeros(100)
               for _ in 1:20_000
                   v = advance(v)
               end
               v
           end""" => ["v .+ 1.0" => "v .+= 1.0"]]),
    (:row_walk, nothing, [
        """function run()
               s = 0.0
               for _ in 1:3, i in 1:1000, j in 1:1000
                   s += matrix[i, j]  # cause
               end
               s
           end""" => ["[i, j]" => "[j, i]"],
        """run() = sum(i -> sum(j -> matrix[i, j], 1:1000), repeat(1:1000, 3))  # cause""" =>
            ["[i, j]" => "[j, i]"],
        """at(a, i, j) = a[i, j]  # cause
           @noinline function row_sum(a, i)
               s = 0.0
               for j in axes(a, 2)
                   s += at(a, i, j)
               end
               s
           end
           run() = [row_sum(matrix, i) for i in repeat(1:1000, 3)]""" => ["[i, j]" => "[j, i]"]]),
    (:failed_guess, :level, [
        """level = 0
           function run()
               for i in 1:N
                   global level = i % 3 == 0 ? 1 : i % 3 == 1 ? 1.5 : 2f0
                   abs(level)  # cause
               end
           end""" => ["level = 0" => "level = 0.0", "? 1 :" => "? 1.0 :", "2f0" => "2.0"],
        """level = 0
           function settle(n)
               for i in 1:n
                   global level = isodd(i) ? i : 0.5
                   abs(level)  # cause
               end
           end
           run() = foreach(settle, [N, N])""" => ["level = 0" => "level = 0.0", "? i :" => "? 1.0i :"],
        """level = 0
           change(i) = global level = isodd(i) ? i : 0.5
           function inner()
               s = 0.0
               for i in 1:N
                   change(i)
                   s += level  # cause
               end
               s
           end
           middle() = inner()
           run() = middle()""" => ["level = 0" => "level = 0.0", "? i :" => "? 1.0i :"]]),
]

const SHARED = (:N, :xs, :rows, :sizes, :matrix, :wide, :loose, :tight, :length_of, :scale, :SCALE)

function load(code)
    path = joinpath(mktempdir(), "program.jl")
    write(path, code)
    program = Module()
    Core.eval(program, Meta.parse("using Main: " * join(SHARED, ", ")))
    Base.include(program, path)
    return invokelatest(getfield, program, :run)
end

# Only a loop that starts in the interpreter guesses.
diagnoses(run, cause) =
    (@snooped compile=(cause === :failed_guess ? :auto : :yes) invokelatest(run)).diagnoses

# On a busy machine, the samples of one short run may all be taken up by a wait for a core.
function is_diagnosed(code, cause, name, line)
    run = load(code)
    return all(1:2) do call
        found = diagnoses(run, cause)
        !isempty(found) && (found[1].cause, found[1].line) == (cause, line) &&
            (name === nothing || found[1].name === name && occursin("`$name`", found[1].message))
    end
end

@testset "slow lines" begin
    @testset "$cause, way $way" for (cause, name, ways) in MISTAKES, way in 1:3
        code, corrections = ways[way]
        line = findfirst(endswith("# cause"), split(code, '\n'))
        @test any(_ -> is_diagnosed(code, cause, name, line), 1:3)
        if cause ∉ (:allocation, :row_walk, :failed_guess)
            row = only(invokelatest(Vitro.instabilities, load(code), ()))
            @test (row.kind, row.name, basename(String(row.file)), row.line) ==
                  (cause, name, "program.jl", line)
        end

        corrected = load(replace(code, corrections...))
        @test isempty(diagnoses(corrected, cause)) && isempty(diagnoses(corrected, cause))
        cause === :failed_guess || @test isempty(invokelatest(Vitro.instabilities, corrected, ()))
    end
end
