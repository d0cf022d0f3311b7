# The two questions that `using X` asks: which package `X` means here, and where that package is.
#
# Each environment on the load path is asked in turn. One is either a project or a folder of
# packages, and answers `nothing` if it does not know.

struct ProjectEnvironment
    file::String
end

struct PackageFolder
    path::String
end

function environments()
    found = Any[]
    for path in load_path()
        isdir(path) ? push!(found, PackageFolder(path)) :
                      isfile(path) && push!(found, ProjectEnvironment(path))
    end
    return found
end

function identify_in(environment::ProjectEnvironment, name::String)
    path = environment.file
    project = read_toml(path)
    get(project, "name", nothing) == name && return project_id(path, name)
    uuid = get(toml_table(path, project, "deps"), name, nothing)
    return uuid === nothing ? nothing : package_id(path, name, uuid)
end

function locate_in(environment::ProjectEnvironment, id::PkgId)
    path = environment.file
    project = read_toml(path)
    if get(project, "name", nothing) == id.name && project_id(path, id.name) === id
        return project_spec(path, id, entry_file(path, project, dirname(path), id.name))
    end
    manifest = manifest_file(path)
    return manifest === nothing ? nothing : manifest_spec(manifest, id)
end

# The entry file of a package and its project file, each of which may be `nothing`.
function files_in(folder::PackageFolder, name::String)
    file = name * ".jl"
    for home in (joinpath(folder.path, name), joinpath(folder.path, file))
        entry = joinpath(home, "src", file)
        isfile(entry) && return entry, project_file_in(home)
    end
    return first_file(folder.path, file), nothing
end

function identify_in(folder::PackageFolder, name::String)
    entry, project = files_in(folder, name)
    entry === nothing && return nothing
    return project === nothing ? PkgId(name) : project_id(project, name)
end

function locate_in(folder::PackageFolder, id::PkgId)
    identify_in(folder, id.name) === id || return nothing
    entry, project = files_in(folder, id.name)
    return project === nothing ? PackageSpec(id, entry, nothing) : project_spec(project, id, entry)
end

"""
    identify_package([from::Module], name)

The `PkgId` that `using name` means in a script, or in the module `from`; or `nothing`.
"""
function identify_package(name::String)
    library_module(name) === nothing || return PkgId(name)
    for environment in environments()
        id = identify_in(environment, name)
        id === nothing || return id
    end
    return nothing
end

function identify_package(from::Module, name::String)
    package = package_of(from)
    package === nothing && return identify_package(name)
    name == package.id.name && return package.id
    dependencies = package.spec.dependencies
    return dependencies === nothing ? identify_package(name) : get(dependencies, name, nothing)
end

function package_spec(id::PkgId)
    for environment in environments()
        spec = locate_in(environment, id)
        spec === nothing || return spec
    end
    return nothing
end

"The file that defines a package's module, or `nothing`."
function locate_package(id::PkgId)
    spec = package_spec(id)
    return spec === nothing || !isfile(spec.entry) ? nothing : spec.entry
end

"The file that `using name` would load, or `nothing`."
function find_package(name::AbstractString)
    id = identify_package(String(name))
    return id === nothing ? nothing : locate_package(id)
end
