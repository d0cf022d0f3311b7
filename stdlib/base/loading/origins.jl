# Where a loaded package came from.

export pathof, pkgdir, pkgversion

"The entry file of the package that holds the module `m`, or `nothing`."
function pathof(m::Module)
    package = package_of(m)
    return package === nothing ? nothing : package.spec.entry
end

# The nearest folder with a project file; without one, the folder that holds `src`.
function package_folder(spec::PackageSpec)
    project = spec.dependencies === nothing ? nothing : current_project(dirname(spec.entry))
    return dirname(project === nothing ? dirname(spec.entry) : project)
end

"`pkgdir(m, parts...)` is the folder of the package that holds `m`, or a path in it; or `nothing`."
function pkgdir(m::Module, parts::AbstractString...)
    package = package_of(m)
    return package === nothing ? nothing : joinpath(package_folder(package.spec), parts...)
end

"The version in the project file of the package that holds `m`, or `nothing`."
function pkgversion(m::Module)
    package = package_of(m)
    package === nothing && return nothing
    path = project_file_in(package_folder(package.spec))
    path === nothing && return nothing
    version = toml_entry(path, read_toml(path), "version", String, nothing)
    return version === nothing ? nothing : VersionNumber(version)
end
