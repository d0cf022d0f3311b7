# Walking a tree of directories, each of which is read only when it is reached.

export walkdir

mutable struct DirectoryWalk
    const pending::Vector{Any}  # paths yet to be read, and entries to be given; the next is last
    const topdown::Bool
    const follow_symlinks::Bool
    const onerror::Any
    latest::Any                 # the entry whose directories come next
end

"""
    walkdir(root = pwd(); topdown = true, follow_symlinks = false, onerror = throw)

Iterates over `(path, directories, files)` for `root` and each directory below it. From the top
down, removing names from `directories` keeps the walk out of them.
"""
walkdir(root::AbstractString = pwd(); topdown::Bool = true, follow_symlinks::Bool = false,
        onerror = throw) =
    DirectoryWalk(Any[String(root)], topdown, follow_symlinks, onerror, nothing)

const WalkEntry = Tuple{String,Vector{String},Vector{String}}

eltype(::Type{DirectoryWalk}) = WalkEntry
IteratorSize(::Type{DirectoryWalk}) = SizeUnknown()

descend!(walk::DirectoryWalk, (path, directories)::WalkEntry) =
    append!(walk.pending, joinpath(path, name) for name in reverse(directories))

function iterate(walk::DirectoryWalk, ::Nothing = nothing)
    walk.latest === nothing || descend!(walk, walk.latest)
    walk.latest = nothing
    while !isempty(walk.pending)
        next = pop!(walk.pending)
        next isa WalkEntry && return (next, nothing)
        entry = read_entry(walk, next::String)
        entry === nothing && continue
        if walk.topdown
            walk.latest = entry
            return (entry, nothing)
        end
        push!(walk.pending, entry)
        descend!(walk, entry)
    end
    return nothing
end

function read_entry(walk::DirectoryWalk, path::String)
    directories, files = String[], String[]
    try
        for name in readdir(path)
            kind = file_kind(joinpath(path, name), walk.follow_symlinks)
            push!(kind === :directory ? directories : files, name)
        end
    catch e
        e isa IOError || rethrow()
        walk.onerror(e)
        return nothing
    end
    return (path, directories, files)
end
