# Loading a package, once. `using` and `import` call `require` for a name that is not one of the
# library's modules.

export __precompile__, include_dependency

# A package that is loaded, or is being loaded.
struct Package
    id::PkgId
    spec::PackageSpec
    scope::Module  # where its entry file runs. A module defined there is a root, with no parent
end

const PACKAGES = Package[]

"The module of each package that has been loaded, by its `PkgId`."
const loaded_modules = Dict{PkgId,Module}()

"Functions to call with the `PkgId` of each package that is loaded from now on."
const package_callbacks = Any[]

"`Main`, `Base`, `Core`, the library's modules that are in use, and the loaded packages."
function loaded_modules_array()
    modules = Module[Core, Base, Main]
    append!(modules, imported_library_modules())
    return append!(modules, Module[module_of(p) for p in PACKAGES if haskey(loaded_modules, p.id)])
end

library_module(name::String) =
    ccall(:vitrolib_library_module, Any, (Any,), Symbol(name))::Union{Module,Nothing}
imported_library_modules() = ccall(:vitrolib_imported_modules, Any, ())::Vector{Any}

# `nothing` until the entry file has begun the module.
function module_of(package::Package)
    name = Symbol(package.id.name)
    found = isdefined(package.scope, name) ? invokelatest(getfield, package.scope, name) : nothing
    return found isa Module ? found : nothing
end

"The outermost module around `m`: a package's, or `Main`, `Base` or `Core`."
moduleroot(m::Module) = m === Base || parentmodule(m) === m ? m : moduleroot(parentmodule(m))

function package_of(m::Module)
    root = moduleroot(m)
    for package in PACKAGES
        (package.scope === m || module_of(package) === root) && return package
    end
    return nothing
end

"The module of a package that has been loaded."
root_module(id::PkgId) = @something library_module(id.name) loaded_modules[id]
root_module_exists(id::PkgId) =
    haskey(loaded_modules, id) || library_module(id.name) in imported_library_modules()

"""
    require(into::Module, name::Symbol)
    require(id::PkgId)

The module of a package, which is loaded unless it already is.
"""
function require(into::Module, name::Symbol)
    id = identify_package(into, String(name))
    id === nothing && throw(ArgumentError(why_unknown(into, name)))
    importer = package_of(into)
    importer !== nothing && importer.id === id && return module_of(importer)
    return require(id)
end

function require(id::PkgId)
    loaded = @something get(loaded_modules, id, nothing) library_module(id.name) Some(nothing)
    loaded === nothing || return loaded
    spec = package_spec(id)
    spec !== nothing && isfile(spec.entry) || throw(ArgumentError(why_absent(id, spec)))
    loaded = load_package(spec)
    await_triggers(spec)
    load_extensions()
    for callback in copy(package_callbacks)
        invokelatest(callback, id)
    end
    return loaded
end

function load_package(spec::PackageSpec)
    id = spec.id
    check_no_cycle(id)
    package = Package(id, spec, Module(:__toplevel__))
    push!(PACKAGES, package)
    try
        include(package.scope, spec.entry)
        loaded = module_of(package)
        loaded === nothing && error("$(spec.entry) does not define the module `$(id.name)`")
        return loaded_modules[id] = loaded
    catch
        filter!(other -> other !== package, PACKAGES)  # so that it can be mended and tried again
        rethrow()
    end
end

is_loading_package() = length(PACKAGES) > length(loaded_modules)

function check_no_cycle(id::PkgId)
    for (start, package) in enumerate(PACKAGES)
        package.id === id || continue
        names = [p.id.name for p in PACKAGES[start:end] if !haskey(loaded_modules, p.id)]
        error("packages depend on each other in a cycle: ", join([names; id.name], " -> "))
    end
end

"Does nothing: Vitro loads a package from its source, and never precompiles it."
__precompile__(::Bool = true) = nothing

"Does nothing but check that the file exists, since there is no precompiled copy to outdate."
function include_dependency(path::AbstractString; track_content::Bool = true)
    full = abspath(source_dir(), path)
    ispath(full) || throw(SystemError("opening file or folder $(repr(full))", Int32(2)))
    return
end

# What a package's `owner.name(x) = ...` adds a method to. If that is a function of Julia's that the
# library lacks, the method goes to one that nothing can call: the library takes its general path,
# and to use the name is still an error.
function function_to_extend(@nospecialize(owner), name::Symbol)
    is_absent = owner isa Module && !isdefined(owner, name) && is_library_module(owner)
    return is_absent ? Core.eval(Module(), Expr(:function, name)) : getproperty(owner, name)
end

is_library_module(m::Module) = library_module(String(nameof(moduleroot(m)))) === moduleroot(m)
