# What Vitro says when a program reaches for a part of Julia that it does not have.

const OUTSIDE_THE_SUBSET = " is outside the subset of Julia that Vitro runs"

"Throws an error which says that Vitro lacks `feature`."
@noinline unsupported(feature::String) = throw(ErrorException(feature * OUTSIDE_THE_SUBSET))

# Each feature, and the names by which a program would reach it.
const ABSENT_FEATURES = Pair{String,String}[
    "concurrency" => """Task Channel Threads Condition Timer ReentrantLock Distributed @async @sync
        @spawn @task @threads @lock @atomic @distributed schedule yield wait fetch put! notify lock
        unlock trylock sleep timedwait asyncmap current_task istaskdone isready bind""",
    "running other programs" => "Cmd @cmd run pipeline success kill Pipe setenv addenv",
    "networking" => "Sockets Downloads download gethostname",
    "package management" => "Pkg",
    "linear algebra beyond `*`, `transpose` and `dot`" => """det norm normalize normalize! cross ×
        tr rank eigen eigvals eigvecs svd svdvals lu qr cholesky schur pinv nullspace cond opnorm
        logdet kron diag diagm diagind tril triu mul! ldiv! axpy! issymmetric ishermitian isposdef
        I Diagonal Symmetric Hermitian Tridiagonal SymTridiagonal UpperTriangular LowerTriangular
        UniformScaling BLAS LAPACK""",
    "the module Statistics" => "Statistics mean median std var quantile cor cov",
    "the module Dates" => "Dates Date DateTime now today",
    "the module SparseArrays" => "SparseArrays sparse spzeros",
    "the module DelimitedFiles" => "DelimitedFiles readdlm writedlm",
    "the module Serialization" => "Serialization serialize deserialize",
    "the module Unicode" => "Unicode graphemes transcode",
    "logging beyond `@info`, `@warn` and `@error`" =>
        "Logging @debug @logmsg @test_logs @test_warn @test_nowarn",
    "floating point other than `Float32` and `Float64`" =>
        "Float16 ComplexF16 Inf16 NaN16",
    "manual memory management" => "Memory MemoryRef finalizer finalize WeakRef WeakKeyDict",
    "reaching into Julia's compiler" => "Experimental @opaque",
    "coloured output" => "printstyled",
    "inspecting the call stack" => "backtrace catch_backtrace stacktrace current_exceptions",
    "asking about the system" => "Sys Libc getpid summarysize",
    "this part of the file system interface" => """cd cp mv touch stat mtime chmod symlink readlink
        islink realpath relpath walkdir mktemp homedir expanduser splitpath""",
    "this part of the library" => """IdSet LazyString @lazy_str
        CompositeException PipeBuffer @evalpoly
        @invoke @invokelatest @timev @macroexpand1 @main atexit sum! prod!
        maximum! minimum! count! any! all! cumprod! conj! insertdims logrange nextprod
        rem2pi acot acsc asec acoth acsch asech secd cscd cotd cosc fourthroot ∜ ascii
        hton ntoh htol ltoh eachrsplit readeach readbytes! bytesavailable skipchars
        mark reset redirect_stdin redirect_stdio withenv include_string getglobal setglobal!
        fieldoffset issubnormal retry""",
]

# The feature of Julia that `name` belongs to, if it is one that Vitro lacks.
function absent_feature(name::Symbol)
    for (feature, names) in ABSENT_FEATURES
        String(name) in eachsplit(names) && return feature
    end
    return nothing
end

# The feature that a call would need, if that is why it found no method.
function absent_feature(@nospecialize(f), @nospecialize(args::Tuple), @nospecialize(keywords))
    for arg in args
        arg isa MIME && !(arg isa PlainText) && return "a MIME type other than text/plain"
        arg isa Union{IO,AbstractString} && !is_in_library(parentmodule(typeof(arg))) &&
            f isa Function && is_in_library(parentmodule(f)) &&
            return "a subtype of `IO` or `AbstractString` of one's own"
    end
    return nothing
end
