# Where to look for packages: the load path, the depots and the active project.

export LOAD_PATH, DEPOT_PATH

# The entries of a variable such as JULIA_LOAD_PATH. An empty one stands for the defaults.
function path_list(variable::String, defaults::Vector{String})
    text = get(ENV, variable, nothing)
    text === nothing && return defaults
    entries = String[]
    isempty(text) && return entries
    for part in eachsplit(text, ':'), entry in (isempty(part) ? defaults : [String(part)])
        entry in entries || push!(entries, entry)
    end
    return entries
end

"""
The environments in which `using` and `import` look for a package, in order. An entry is a project,
a folder of packages, `"@"` for the active project, `"@."` for the one around the working directory,
`"@script"` for the one around the program's file, or `"@name"` for a named one in a depot.
"""
const LOAD_PATH = path_list("JULIA_LOAD_PATH", ["@", "@v#.#", "@stdlib"])

"The folders in which Julia has installed packages and named environments. Vitro only reads them."
const DEPOT_PATH = map(expanduser, path_list("JULIA_DEPOT_PATH", [joinpath(homedir(), ".julia")]))

# In the form of an entry of the load path; "" if none was asked for.
global chosen_project::String = get(ENV, "JULIA_PROJECT", "")

"Makes a project, given as `--project` takes it, the active one; or none, given `nothing`."
function set_active_project(project::Union{AbstractString,Nothing})
    path = project === nothing || isempty(project) ? nothing : expand_entry(String(project))
    global chosen_project = something(path, "")
    return
end

# The first of the files that is in the folder.
function first_file(folder::String, names::String...)
    for name in names
        path = joinpath(folder, name)
        isfile(path) && return path
    end
    return nothing
end

project_file_in(folder::String) = first_file(folder, "JuliaProject.toml", "Project.toml")
is_project_file(path::String) = basename(path) in ("JuliaProject.toml", "Project.toml")

"The project file in a folder or the nearest one above it, up to the home folder; or `nothing`."
function current_project(start::AbstractString = pwd())
    folder = abspath(start)
    while true
        file = project_file_in(folder)
        (file !== nothing || folder in (homedir(), dirname(folder))) && return file
        folder = dirname(folder)
    end
end

# Each # is the next part of Julia's version.
function named_environment(name::String)
    for part in (VERSION.major, VERSION.minor, VERSION.patch)
        at = findfirst('#', name)
        at === nothing && break
        name = string(name[1:prevind(name, at)], part, name[(at + 1):end])
    end
    for depot in DEPOT_PATH
        file = project_file_in(abspath(depot, "environments", name))
        file === nothing || return file
    end
    isempty(DEPOT_PATH) && return nothing
    return abspath(DEPOT_PATH[1], "environments", name, "Project.toml")
end

# The project file or folder of packages that an entry of the load path stands for, or `nothing`.
function expand_entry(entry::String)
    if !startswith(entry, '@')
        path = abspath(expanduser(entry))
        return something(project_file_in(path), path)
    end
    entry == "@" && return chosen_project_file()
    entry == "@." && return current_project()
    entry == "@stdlib" && return nothing  # the library's modules are built in
    startswith(entry, "@script") || return named_environment(entry[2:end])
    isempty(PROGRAM_FILE) && return nothing
    folder = dirname(abspath(PROGRAM_FILE))
    return entry == "@script" ? current_project(folder) : expand_entry(folder * entry[8:end])
end

function chosen_project_file()
    chosen_project in ("", "@") && return nothing
    path = expand_entry(chosen_project)
    return path === nothing || is_project_file(path) ? path : joinpath(path, "Project.toml")
end

"The project file that `--project` chose, or else the first on the load path; or `nothing`."
function active_project()
    for path in load_path()
        is_project_file(path) && return something(chosen_project_file(), path)
    end
    return chosen_project_file()
end

"The project files and folders that `LOAD_PATH` stands for."
function load_path()
    paths = String[]
    for entry in LOAD_PATH
        path = expand_entry(entry)
        path === nothing || path in paths || push!(paths, path)
    end
    return paths
end
