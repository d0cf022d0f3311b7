# Preferences: settings for a package, kept in the projects on the load path. The package
# Preferences reads them through these functions.

const preferences_names = ("JuliaLocalPreferences.toml", "LocalPreferences.toml")

parsed_toml(path::AbstractString) = deepcopy(read_toml(String(path)))

# The project file of an entry of `load_path()`; else whether it is a folder of packages.
env_project_file(path::String) =
    isdir(path) ? something(project_file_in(path), true) :
    is_project_file(path) && isfile(path) && path

# The name by which a project knows a package, or `nothing`.
function get_uuid_name(path::String, uuid::UUID)
    project = read_toml(path)
    haskey(project, "name") && project_id(path, project["name"]).uuid === uuid &&
        return project["name"]
    for section in ("deps", "extras", "weakdeps"), (name, text) in toml_table(path, project, section)
        package_id(path, name, text).uuid === uuid && return name
    end
    return nothing
end

"The preferences for a package. Those earlier on the load path, and local ones, override others."
function get_preferences(uuid::UUID)
    merged = TomlTable()
    for path in reverse(load_path())
        is_project_file(path) && isfile(path) || continue
        name = get_uuid_name(path, uuid)
        name === nothing && continue
        override!(merged, toml_table(path, toml_table(path, read_toml(path), "preferences"), name))
        file = first_file(dirname(path), preferences_names...)
        file === nothing || override!(merged, toml_table(file, read_toml(file), name))
    end
    return merged
end

function override!(preferences::TomlTable, overrides::TomlTable)
    for key in get(overrides, "__clear__", ())
        delete!(preferences, key)
    end
    for (key, value) in overrides
        own = get(preferences, key, nothing)
        own isa TomlTable && value isa TomlTable ? override!(own, value) :
                                                   preferences[key] = deepcopy(value)
    end
    return preferences
end
