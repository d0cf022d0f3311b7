# What Vitro says when a program reaches for a part of Julia that it does not have.

const OUTSIDE_THE_SUBSET = " is outside the subset of Julia that Vitro runs"

"Throws an error which says that Vitro lacks `feature`."
@noinline unsupported(feature::String) = throw(ErrorException(feature * OUTSIDE_THE_SUBSET))

# Each feature, and the names by which a program would reach it.
const ABSENT_FEATURES = Pair{String,String}[
    "running on several processes" => "Distributed @distributed",
    "this module of Julia's" => """Artifacts CRC32c FileWatching Future LazyArtifacts LibGit2 Libdl
        Markdown Mmap Profile REPL SHA SharedArrays StyledStrings Tar""",
    "networking" => "Sockets Downloads download",
    "package management" => "Pkg",
    "this part of linear algebra" => """LAPACK BunchKaufman CholeskyPivoted GeneralizedSVD
        GeneralizedSchur Givens Hessenberg UpperHessenberg LDLt LQ bunchkaufman bunchkaufman!
        condskeel givens hessenberg hessenberg! ldlt ldlt! lq lq! lowrankupdate lowrankupdate!
        lowrankdowndate lowrankdowndate! ordschur ordschur! schur! reflect! rotate! isposdef!
        hermitianpart! copy_transpose! copy_adjoint! copytrito!""",
    "the module SparseArrays" => "SparseArrays sparse spzeros",
    "manual memory management" => "Memory MemoryRef",
    "reaching into Julia's compiler" => "Experimental @opaque",
]

# The feature of Julia that `name` belongs to, if it is one that Vitro lacks.
function absent_feature(name::Symbol)
    for (feature, names) in ABSENT_FEATURES
        String(name) in eachsplit(names) && return feature
    end
    return nothing
end
