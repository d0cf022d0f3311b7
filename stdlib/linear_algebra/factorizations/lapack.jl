# LAPACK's routines. Each overwrites its matrices, which the caller has checked to be Fortran arrays
# of sizes that agree. A letter 'V' asks for vectors, and 'N' for none.

# Calls `routine(info)`, and gives the code that it left there. A positive one is about the matrix.
@inline function status_of(routine::F) where {F}
    info = Ref(Int32(0))
    routine(info)
    info[] < 0 && throw(ArgumentError("invalid argument #$(-info[]) to LAPACK call"))
    return Int(info[])
end

# Calls `routine(work, length, info)` to ask how much room it wants, and again with that much.
function status_with_work(routine::F, ::Type{T}) where {F,T}
    wanted = zeros(T, 1)
    status_of(info -> routine(wanted, -1, info))
    work = Vector{T}(undef, max(ceil(Int, nextfloat(real(wanted[1]))), 1))
    return status_of(info -> routine(work, length(work), info))
end

function with_work(routine::F, ::Type{T}) where {F,T}
    info = status_with_work(routine, T)
    return info == 0 ? nothing : throw(LAPACKException(info))
end

room(::Type{T}, n::Int) where {T} = Vector{T}(undef, max(n, 1))

# Linear systems

function getrf!(a::AbstractMatrix{T}) where {T}
    m, n = size(a)
    pivots = Vector{Int32}(undef, min(m, n))
    code = status_of(info -> @fortran T getrf(m, n, a, leading(a), pivots, info))
    return (Vector{Int}(pivots), code)
end

function getrs!(letter::Char, a::AbstractMatrix{T}, pivots::AbstractVector, b) where {T}
    narrow = checked_pivots(pivots, size(a, 1))
    status_of() do info
        @fortran T getrs(letter, size(a, 1), size(b, 2), a, leading(a), narrow, b, leading(b), info)
    end
    return b
end

function getri!(a::AbstractMatrix{T}, pivots::AbstractVector) where {T}
    narrow = checked_pivots(pivots, size(a, 1))
    code = status_with_work(T) do work, count, info
        @fortran T getri(size(a, 1), a, leading(a), narrow, work, count, info)
    end
    return code == 0 ? a : throw(SingularException(code))
end

# A program can change a factorization's pivots, and LAPACK would follow them anywhere.
function checked_pivots(pivots::AbstractVector, n::Int)
    length(pivots) == n && all(p -> 1 <= p <= n, pivots) || throw(ArgumentError("invalid pivots"))
    return Vector{Int32}(pivots)
end

function trtrs!(uplo::Char, letter::Char, unit::Char, a::AbstractMatrix{T}, b) where {T}
    n, count = size(a, 1), size(b, 2)
    return status_of() do info
        @fortran T trtrs(uplo, letter, unit, n, count, a, leading(a), b, leading(b), info)
    end
end

potrf!(uplo::Char, a::AbstractMatrix{T}) where {T} =
    status_of(info -> @fortran T potrf(uplo, size(a, 1), a, leading(a), info))

function potrs!(uplo::Char, a::AbstractMatrix{T}, b) where {T}
    status_of() do info
        @fortran T potrs(uplo, size(a, 1), size(b, 2), a, leading(a), b, leading(b), info)
    end
    return b
end

# Orthogonal factors

# Gives the triangular blocks that `gemqrt` needs, whose diagonals hold the reflectors' scales.
function geqrt!(a::AbstractMatrix{T}) where {T}
    m, n = size(a)
    block = min(m, n, 36)
    blocks, work = zeros(T, block, min(m, n)), room(T, block * n)
    block == 0 ||
        status_of(info -> @fortran T geqrt(m, n, block, a, leading(a), blocks, block, work, info))
    return blocks
end

function gemqrt!(letter::Char, a::AbstractMatrix{T}, blocks::Matrix{T}, b) where {T}
    (block, count), work = size(blocks), room(T, size(blocks, 1) * size(b, 2))
    block == 0 || status_of() do info
        @fortran T gemqrt('L', letter, size(b, 1), size(b, 2), count, block, a, leading(a), blocks,
                          block, b, leading(b), work, info)
    end
    return b
end

function geqp3!(a::AbstractMatrix{T}) where {T}
    m, n = size(a)
    m == 0 && return (T[], collect(1:n))
    order, scales, reals = zeros(Int32, n), Vector{T}(undef, min(m, n)), room(real(T), 2n)
    with_work(T) do work, count, info
        T <: Real ? @fortran(T, geqp3(m, n, a, leading(a), order, scales, work, count, info)) :
                    @fortran(T, geqp3(m, n, a, leading(a), order, scales, work, count, reals, info))
    end
    return (scales, Vector{Int}(order))
end

function ormqr!(letter::Char, a::AbstractMatrix{T}, scales::Vector{T}, b) where {T}
    with_work(T) do work, count, info
        @fortran T (ormqr, unmqr)('L', letter, size(b, 1), size(b, 2), length(scales), a,
                                  leading(a), scales, b, leading(b), work, count, info)
    end
    return b
end

# `job` is 'A' for square factors, 'S' for thin ones, or 'N' for none.
function gesdd!(job::Char, a::Matrix{T}) where {T}
    m, n = size(a)
    k = min(m, n)
    u = identity_matrix(T, m, job == 'A' ? m : job == 'S' ? k : 0)
    vt = identity_matrix(T, job == 'A' ? n : job == 'S' ? k : 0, n)
    values, integers = Vector{real(T)}(undef, k), room(Int32, 8k)
    reals = room(real(T), T <: Real ? 0 : job == 'N' ? 7k : k * max(5k + 7, 2 * (m + n) + 1))
    k == 0 || with_work(T) do work, count, info
        if T <: Real
            @fortran T gesdd(job, m, n, a, m, values, u, leading(u), vt, leading(vt), work, count,
                             integers, info)
        else
            @fortran T gesdd(job, m, n, a, m, values, u, leading(u), vt, leading(vt), work, count,
                             reals, integers, info)
        end
    end
    return (u, values, vt)
end

# Eigenvalues

vector_room(::Type{T}, job::Char, n::Int) where {T} = Matrix{T}(undef, n, job == 'V' ? n : 0)

function syevr!(job::Char, uplo::Char, a::Matrix{T}) where {T}
    n, R = size(a, 1), real(T)
    values, vectors, found = Vector{R}(undef, n), vector_room(T, job, n), Ref(Int32(0))
    support, integers, reals = room(Int32, 2n), room(Int32, 10n), room(R, 24n)
    with_work(T) do work, count, info
        if T <: Real
            @fortran T syevr(job, 'A', uplo, n, a, leading(a), zero(R), zero(R), 0, 0, -one(R),
                             found, values, vectors, leading(a), support, work, count, integers,
                             length(integers), info)
        else
            @fortran T heevr(job, 'A', uplo, n, a, leading(a), zero(R), zero(R), 0, 0, -one(R),
                             found, values, vectors, leading(a), support, work, count, reals,
                             length(reals), integers, length(integers), info)
        end
    end
    return (values, vectors)
end

# `beside` has as many elements as `diagonal`.
function stegr!(job::Char, diagonal::Vector{T}, beside::Vector{T}) where {T<:Real}
    n = length(diagonal)
    values, vectors, found = Vector{T}(undef, n), vector_room(T, job, n), Ref(Int32(0))
    support, integers = room(Int32, 2n), room(Int32, 10n)
    with_work(T) do work, count, info
        @fortran T stegr(job, 'A', n, diagonal, beside, zero(T), zero(T), 0, 0, zero(T), found,
                         values, vectors, max(n, 1), support, work, count, integers,
                         length(integers), info)
    end
    return (values, vectors)
end

# The eigenvectors replace `a`.
function sygvd!(job::Char, a::Matrix{T}, b::Matrix{T}) where {T}
    n = size(a, 1)
    values, integers = Vector{real(T)}(undef, n), room(Int32, 3 + 5n)
    reals = room(real(T), T <: Real ? 0 : 1 + 5n + 2n^2)
    code = status_with_work(T) do work, count, info
        if T <: Real
            @fortran T sygvd(1, job, 'U', n, a, leading(a), b, leading(b), values, work, count,
                             integers, length(integers), info)
        else
            @fortran T hegvd(1, job, 'U', n, a, leading(a), b, leading(b), values, work, count,
                             reals, length(reals), integers, length(integers), info)
        end
    end
    code == 0 || throw(code > n ? PosDefException(code - n) : LAPACKException(code))
    return (values, a)
end

function geev!(job::Char, a::Matrix{T}) where {T}
    n = size(a, 1)
    values, vectors, reals = Vector{T}(undef, n), vector_room(T, job, n), zeros(real(T), 2n)
    with_work(T) do work, count, info
        if T <: Real
            @fortran T geev('N', job, n, a, leading(a), values, reals, C_NULL, 1, vectors,
                            leading(a), work, count, info)
        else
            @fortran T geev('N', job, n, a, leading(a), values, C_NULL, 1, vectors, leading(a),
                            work, count, reals, info)
        end
    end
    return T <: Real ? with_conjugate_pairs(values, reals[1:n], vectors) : (values, vectors)
end

function ggev!(job::Char, a::Matrix{T}, b::Matrix{T}) where {T}
    n = size(a, 1)
    tops, bottoms, reals = Vector{T}(undef, n), Vector{T}(undef, n), zeros(real(T), 8n)
    vectors = vector_room(T, job, n)
    with_work(T) do work, count, info
        if T <: Real
            @fortran T ggev('N', job, n, a, leading(a), b, leading(b), tops, reals, bottoms, C_NULL,
                            1, vectors, leading(a), work, count, info)
        else
            @fortran T ggev('N', job, n, a, leading(a), b, leading(b), tops, bottoms, C_NULL, 1,
                            vectors, leading(a), work, count, reals, info)
        end
    end
    pairs = T <: Real ? with_conjugate_pairs(tops, reals[1:n], vectors) : (tops, vectors)
    return (pairs[1] ./ bottoms, pairs[2])
end

# For a real matrix, two neighbouring columns hold the parts of a pair of conjugate vectors.
function with_conjugate_pairs(re::Vector{T}, im::Vector{T}, parts::Matrix{T}) where {T}
    all(iszero, im) && return (re, parts)
    vectors = complex(parts)
    for j in 1:size(parts, 2), i in 1:size(parts, 1)
        im[j] > 0 && (vectors[i, j] = Complex(parts[i, j], parts[i, j+1]))
        im[j] < 0 && (vectors[i, j] = conj(vectors[i, j-1]))
    end
    return (complex.(re, im), vectors)
end

# The triangular factor replaces `a`. Gives the unitary one, and the eigenvalues.
function gees!(a::Matrix{T}) where {T}
    n = size(a, 1)
    values, reals, z, found = Vector{T}(undef, n), zeros(real(T), n), similar(a), Ref(Int32(0))
    with_work(T) do work, count, info
        if T <: Real
            @fortran T gees('V', 'N', C_NULL, n, a, leading(a), found, values, reals, z, leading(z),
                            work, count, C_NULL, info)
        else
            @fortran T gees('V', 'N', C_NULL, n, a, leading(a), found, values, z, leading(z), work,
                            count, reals, C_NULL, info)
        end
    end
    return (z, T <: Real && !all(iszero, reals) ? complex.(values, reals) : values)
end

# Solves `a * x + x * b = c`, where `a` and `b` are triangular factors from `gees!`.
function trsyl!(a::Matrix{T}, b::Matrix{T}, c::Matrix{T}) where {T}
    scale = Ref(one(real(T)))
    code = status_of() do info
        @fortran T trsyl('N', 'N', 1, size(c, 1), size(c, 2), a, leading(a), b, leading(b), c,
                         leading(c), scale, info)
    end
    return code == 0 ? rdiv!(c, scale[]) : throw(LAPACKException(code))
end
