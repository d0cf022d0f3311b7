# What the system records of a file: its kind, times, owner and permissions.

export stat, lstat, mtime, ctime, filemode, uperm, gperm, operm, chmod, chown, touch, samefile
export islink, isfifo, issocket, ischardev, isblockdev, ismount, issetuid, issetgid, issticky
export isexecutable

# runtime/natives/file_status.c fills this in.
"What `stat` gives. Every number is zero if there is no such file."
struct StatStruct
    desc::String
    device::UInt
    inode::UInt
    mode::UInt
    nlink::Int
    uid::UInt
    gid::UInt
    rdev::UInt
    size::Int
    blksize::Int
    blocks::Int
    mtime::Float64
    ctime::Float64
end

show(io::IO, status::StatStruct) =
    print(io, "StatStruct(", repr(status.desc), " size: ", status.size, " bytes mode: 0o",
          string(status.mode; base = 8, pad = 6), ")")

function file_status(path::String, follow_links::Bool)
    status = ccall(:vitrolib_file_status, Any, (Cstring, Bool), path, follow_links)
    return status === nothing ? throw(file_system_error("stat", path)) : status::StatStruct
end

"The `size`, `mode`, `mtime` and other facts of the file at the joined path, or of an open one."
stat(parts::AbstractString...) = file_status(joinpath(parts...), true)
stat(status::StatStruct) = status
stat(io::IOStream) = (flush(io); stat(fd(io)))

function stat(descriptor::RawFD)
    status = ccall(:vitrolib_descriptor_status, Any, (Int32,), descriptor)
    return status === nothing ? throw(system_failure(last_error(), "stat")) : status::StatStruct
end

"Like `stat`, but of a link itself and not of its target."
lstat(parts::AbstractString...) = file_status(joinpath(parts...), false)
lstat(status::StatStruct) = status

"When the contents of a file last changed, in seconds since 1970."
mtime(file...) = stat(file...).mtime
"When the contents or the status of a file last changed, in seconds since 1970."
ctime(file...) = stat(file...).ctime
"The bits that give a file's kind and permissions."
filemode(file...) = stat(file...).mode
filesize(status::StatStruct) = status.size

"What its owner may do with a file: the sum of 4 to read, 2 to write and 1 to execute."
uperm(file...) = UInt8(filemode(file...) >> 6 & 7)
"Like `uperm`, for the file's group."
gperm(file...) = UInt8(filemode(file...) >> 3 & 7)
"Like `uperm`, for everyone else."
operm(file...) = UInt8(filemode(file...) & 7)

kind_bits(status::StatStruct) = status.mode & S_IFMT

ispath(status::StatStruct) = kind_bits(status) != 0
isfile(file::Union{StatStruct,IOStream}) = kind_bits(stat(file)) == S_IFREG
isdir(status::StatStruct) = kind_bits(status) == S_IFDIR
"Whether the path names a symbolic link."
islink(file...) = kind_bits(lstat(file...)) == S_IFLNK
"Whether a file is a named pipe."
isfifo(file...) = kind_bits(stat(file...)) == 0o010000
"Whether a file is a socket."
issocket(file...) = kind_bits(stat(file...)) == 0o140000
"Whether a file is a character device."
ischardev(file...) = kind_bits(stat(file...)) == 0o020000
"Whether a file is a block device."
isblockdev(file...) = kind_bits(stat(file...)) == 0o060000
"Whether a file runs as its owner."
issetuid(file...) = filemode(file...) & 0o4000 != 0
"Whether a file runs as its group."
issetgid(file...) = filemode(file...) & 0o2000 != 0
"Whether a file has the sticky bit."
issticky(file...) = filemode(file...) & 0o1000 != 0

# `wanted` is as in `uperm`.
is_permitted(path::AbstractString, wanted::Int) =
    ccall(:access, Int32, (Cstring, Int32), path, wanted) == 0

isreadable(path::AbstractString) = is_permitted(path, 4)
iswritable(path::AbstractString) = is_permitted(path, 2)
"Whether this process may execute the file at `path`."
isexecutable(path::AbstractString) = is_permitted(path, 1)

"Whether two paths name one file, which exists."
function samefile(a, b)
    p, q = stat(a), stat(b)
    return ispath(p) && p.device == q.device && p.inode == q.inode
end

"Whether the joined path names a directory on which a file system is mounted."
function ismount(parts::AbstractString...)
    path = joinpath(parts...)
    isdir(lstat(path)) || return false
    return stat(path).device != stat(path, "..").device || samefile(path, joinpath(path, ".."))
end

"Sets the permissions of a file; if `recursive`, of all that a directory holds too, but for links."
function chmod(path::AbstractString, mode::Integer; recursive::Bool = false)
    ccall(:vitrolib_change_mode, Bool, (Cstring, UInt32), path, mode) ||
        throw(file_system_error("chmod", path))
    recursive && isdir(path) || return path
    for inner in readdir(path; join = true)
        islink(inner) || chmod(inner, mode; recursive)
    end
    return path
end

"Gives a file another owner or group, by number. -1 leaves either as it is."
function chown(path::AbstractString, owner::Integer, group::Integer = -1)
    ccall(:vitrolib_change_owner, Bool, (Cstring, Int32, Int32), path, owner % Int32,
          group % Int32) || throw(file_system_error("chown", path))
    return path
end

"Sets the times of a file to now, or makes an empty one. Returns its path."
touch(path::AbstractString) =
    ccall(:vitrolib_touch, Bool, (Cstring,), path) ? path : throw(file_system_error("touch", path))

# The kinds of file, and the owner's permissions, among the bits of a mode.
const S_IFMT = 0o170000
const S_IFREG = 0o100000
const S_IFDIR = 0o040000
const S_IFLNK = 0o120000
const S_IRUSR = 0o400
const S_IWUSR = 0o200
const S_IXUSR = 0o100
