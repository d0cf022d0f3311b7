# What Vitro says when a program reaches for a part of Julia that it does not have.

const OUTSIDE_THE_SUBSET = " is outside the subset of Julia that Vitro runs"

"Throws an error which says that Vitro lacks `feature`."
@noinline unsupported(feature::String) = throw(ErrorException(feature * OUTSIDE_THE_SUBSET))

# Each feature, and the names by which a program would reach it.
const ABSENT_FEATURES = (
    "concurrency" => """Task Channel Threads Condition Timer ReentrantLock Distributed @async @sync
        @spawn @task @threads @lock @atomic schedule yield wait fetch put! notify lock unlock
        sleep asyncmap current_task""",
    "running other programs" => "Cmd @cmd run pipeline success Pipe",
    "networking" => "Sockets Downloads download",
    "package management" => "Pkg",
    "linear algebra beyond `*`, `transpose` and `dot`" => """\\ det norm normalize cross tr rank
        eigen eigvals eigvecs svd lu qr cholesky pinv kron diag diagm Diagonal Symmetric""",
    "the module Statistics" => "Statistics mean median std quantile cor cov",
    "the module Dates" => "Dates Date DateTime",
    "the module SparseArrays" => "SparseArrays sparse spzeros",
    "the module DelimitedFiles" => "DelimitedFiles readdlm writedlm",
    "the module Serialization" => "Serialization serialize deserialize",
    "the module Unicode" => "Unicode graphemes",
    "logging beyond `@info`, `@warn` and `@error`" => "Logging @debug @logmsg @test_logs",
    "a random generator of one's own" => "MersenneTwister Xoshiro RandomDevice AbstractRNG",
    "floating point other than `Float32` and `Float64`" =>
        "BigFloat setprecision Float16 ComplexF16",
    "manual memory management" => "Memory MemoryRef finalizer finalize WeakRef WeakKeyDict",
    "jumping to a label" => "@goto @label",
    "choosing a sorting algorithm" => "QuickSort MergeSort InsertionSort PartialQuickSort",
    "coloured output" => "printstyled",
    "inspecting the call stack" => "backtrace catch_backtrace stacktrace current_exceptions",
    "this part of the file system interface" => """cd cp mv touch stat mtime chmod symlink readlink
        realpath relpath walkdir mktemp tempname homedir expanduser splitpath""",
)

# The feature of Julia that `name` belongs to, if it is one that Vitro lacks.
function absent_feature(name::Symbol)
    for (feature, names) in ABSENT_FEATURES
        String(name) in eachsplit(names) && return feature
    end
    return nothing
end
