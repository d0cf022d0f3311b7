# Reading project files and manifests.
#
# A project file names a project's direct dependencies. Its manifest has a *stanza* for every
# package that those need in turn, which says where that package is and what its own names mean.

const TomlTable = Dict{String,Any}

# For each path, the text last seen there and its table. A script may rewrite a project file.
const PARSED_TOML = Dict{String,Tuple{String,TomlTable}}()

function read_toml(path::String)
    text = read(path, String)
    known = get(PARSED_TOML, path, nothing)
    known !== nothing && known[1] == text && return known[2]
    table = TOML.parsefile(path)::TomlTable
    PARSED_TOML[path] = (text, table)
    return table
end

# The value for `key` in a table of the file `path`.
function toml_entry(path::String, table::TomlTable, key::String, T::Type, default)
    haskey(table, key) || return default
    table[key] isa T && return table[key]
    throw(ArgumentError("$path: `$key` cannot be $(repr(table[key]))"))
end

toml_table(path::String, table::TomlTable, key::String) =
    toml_entry(path, table, key, TomlTable, TomlTable())

function package_id(path::String, name::String, @nospecialize(uuid))
    id = uuid isa String ? tryparse(UUID, uuid) : nothing
    id === nothing && throw(ArgumentError("$path: $name needs a UUID, but has $(repr(uuid))"))
    return PkgId(id, name)
end

function dependencies_of(path::String, uuids::TomlTable)
    dependencies = Dependencies()
    for (name, uuid) in uuids
        dependencies[name] = package_id(path, name, uuid)
    end
    return dependencies
end

# The package that a project is, if it is called `name`.
function project_id(path::String, name::String)
    project = read_toml(path)
    haskey(project, "uuid") || return PkgId(derived_uuid(path), name)
    return package_id(path, name, project["uuid"])
end

# `table` is the package's project or stanza, and is in the file `path`.
entry_file(path::String, table::TomlTable, folder::String, name::String) =
    normpath(folder, toml_entry(path, table, "entryfile", String, joinpath("src", name * ".jl")))

function project_spec(path::String, id::PkgId, entry::String)
    project = read_toml(path)
    return PackageSpec(id, entry, dependencies_of(path, toml_table(path, project, "deps")),
                       dependencies_of(path, toml_table(path, project, "weakdeps")),
                       toml_table(path, project, "extensions"))
end

# The project whose `[workspace]` lists this one, or `nothing`.
function workspace_of(path::String)
    folder = dirname(path)
    above = folder
    while dirname(above) != above
        outer = current_project(dirname(above))
        outer === nothing && break
        workspace = toml_table(outer, read_toml(outer), "workspace")
        for member in toml_entry(outer, workspace, "projects", Vector, ())
            project_file_in(abspath(dirname(outer), member)) == path && return outer
        end
        above = dirname(outer)
    end
    return nothing
end

# The manifest that goes with a project file, or `nothing`. A workspace has one for all.
function manifest_file(path::String)
    workspace = workspace_of(path)
    workspace === nothing || return manifest_file(workspace)
    named = toml_entry(path, read_toml(path), "manifest", String, nothing)
    named === nothing || return first_file(dirname(path), named)
    suffix = "-v$(VERSION.major).$(VERSION.minor).toml"
    return first_file(dirname(path), "JuliaManifest" * suffix, "Manifest" * suffix,
                      "JuliaManifest.toml", "Manifest.toml")
end

# Several packages may share a name. The first format of manifest has no table around them.
function stanzas_named(path::String, name::String)
    manifest = read_toml(path)
    table = haskey(manifest, "manifest_format") ? toml_table(path, manifest, "deps") : manifest
    stanzas = toml_entry(path, table, name, Vector, ())
    all(stanza -> stanza isa TomlTable, stanzas) && return stanzas
    throw(ArgumentError("$path: `$name` cannot be $(repr(stanzas))"))
end

stanza_id(path::String, name::String, stanza::TomlTable) =
    package_id(path, name, get(stanza, "uuid", nothing))

# A stanza gives a table of UUIDs, or only names if those are unique in the manifest.
function stanza_dependencies(path::String, stanza::TomlTable, key::String)
    listed = toml_entry(path, stanza, key, Union{TomlTable,Vector}, ())
    listed isa TomlTable && return dependencies_of(path, listed)
    dependencies = Dependencies()
    for name in listed
        stanzas = stanzas_named(path, string(name))
        length(stanzas) == 1 ||
            throw(ArgumentError("$path: expected one entry for $name, found $(length(stanzas))"))
        dependencies[name] = stanza_id(path, name, stanzas[1])
    end
    return dependencies
end

# The file or folder of a package, or `nothing` if it is Julia's own or is not installed.
function stanza_location(path::String, id::PkgId, stanza::TomlTable)
    relative = toml_entry(path, stanza, "path", String, nothing)
    relative === nothing || return abspath(dirname(path), relative)
    tree_hash = toml_entry(path, stanza, "git-tree-sha1", String, nothing)
    tree_hash === nothing && return nothing
    ncodeunits(tree_hash) == 40 && all(isxdigit, tree_hash) ||
        throw(ArgumentError("$path: `git-tree-sha1` of $(id.name) cannot be $(repr(tree_hash))"))
    return installed_folder(id, tree_hash)
end

function manifest_spec(path::String, id::PkgId)
    for stanza in stanzas_named(path, id.name)
        stanza_id(path, id.name, stanza) === id || continue
        location = stanza_location(path, id, stanza)
        location === nothing && break
        entry = isfile(location) ? location : entry_file(path, stanza, location, id.name)
        return PackageSpec(id, entry, stanza_dependencies(path, stanza, "deps"),
                           stanza_dependencies(path, stanza, "weakdeps"),
                           toml_table(path, stanza, "extensions"))
    end
    return nothing
end
