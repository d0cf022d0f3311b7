# What the tests of the tools and of the lessons share.

using Test

"What `f` prints, and what it returns."
function captured(f)
    path = joinpath(mktempdir(), "output")
    value = open(file -> redirect_stdout(f, file), path, "w")
    return read(path, String), value
end

printed(f) = first(captured(f))

"Runs a lesson in `Main`, where its measurements stay, and returns what it printed."
function run_lesson(name, size)
    push!(ARGS, string(size))
    return printed(() -> include(joinpath(@__DIR__, "..", "..", "..", "examples", "lessons", name)))
end

listed(f) = [chopprefix(string(each), "MethodInstance for ") for each in methodinstances(f)]
diagnosed(record) = [diagnosis.kind for diagnosis in record.diagnoses]
limits_hit(record) = [limit.name for limit in record.limits]
llvm_of(f, args...; options...) =
    sprint(io -> code_llvm(io, f, map(typeof, args); debuginfo = :none, options...))
