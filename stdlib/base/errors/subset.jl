# What Vitro says when a program reaches for a part of Julia that it does not have.

const OUTSIDE_THE_SUBSET = " is outside the subset of Julia that Vitro runs"

"Throws an error which says that Vitro lacks `feature`."
@noinline unsupported(feature::String) = throw(ErrorException(feature * OUTSIDE_THE_SUBSET))

# Each feature, and the names by which a program would reach it.
const ABSENT_FEATURES = Pair{String,String}[
    "running on several processes" => "rmprocs interrupt CachingPool ClusterManager",
    "this module of Julia's" => """ArgTools Artifacts CRC32c FileWatching LazyArtifacts
        JuliaSyntaxHighlighting LibGit2 Markdown REPL SHA SharedArrays StyledStrings
        Tar""",
    "a C library that comes with Julia" => """CompilerSupportLibraries_jll GMP_jll LLD_jll
        LLVMLibUnwind_jll LibCURL_jll LibGit2_jll LibSSH2_jll LibUV_jll LibUnwind_jll MPFR_jll
        MozillaCACerts_jll OpenBLAS_jll OpenLibm_jll OpenSSL_jll PCRE2_jll SuiteSparse_jll Zlib_jll
        dSFMT_jll libLLVM_jll libblastrampoline_jll nghttp2_jll p7zip_jll""",
    "networking" => "Sockets Downloads LibCURL NetworkOptions download",
    "package management" => "Pkg @activate @time_imports",
    "this part of linear algebra" => """LAPACK BunchKaufman GeneralizedSVD GeneralizedSchur
        bunchkaufman bunchkaufman! inertia condskeel ordschur ordschur! copy_transpose!
        copy_adjoint! copytrito! gbmv gbmv! gemmt gemmt! geru! her2k her2k! hpmv! rot! sbmv sbmv!
        spmv! spr! syr2k syr2k!""",
    "the module SparseArrays" => "SparseArrays SuiteSparse sparse spzeros",
    "the storage beneath Julia's arrays" => """GenericMemory GenericMemoryRef AtomicMemory
        AtomicMemoryRef arrayref arrayset arraysize const_arrayref""",
    "an atomic operation on a global or a pointer" => """swapglobal! modifyglobal! replaceglobal!
        setglobalonce! unsafe_swap! unsafe_modify! unsafe_replace!""",
    "this part of the interface to tasks and threads" =>
        "AsyncCondition @threadcall @lock_conflicts setcpuaffinity",
    "controlling what Ctrl-C does" => "disable_sigint reenable_sigint exit_on_sigint",
    "this kind of stream" => "TTY PipeEndpoint IOServer",
    "catching a fault of the processor" => "SegmentationFault ReadOnlyMemoryError",
    "wrapping an error of `__init__`" => "InitError",
    "asking about disks" => "diskstat",
    "this tool for the prompt" =>
        "@functionloc methodswith clipboard versioninfo peakflops atreplinit",
    "reaching into Julia's compiler" =>
        "@opaque @world @locals @trace_compile @trace_dispatch __has_internal_change",
]

# The feature of Julia that `name` belongs to, if it is one that Vitro lacks.
function absent_feature(name::Symbol)
    for (feature, names) in ABSENT_FEATURES
        String(name) in eachsplit(names) && return feature
    end
    return nothing
end
