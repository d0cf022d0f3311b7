# Extensions: modules of a package that load once certain other packages, their *triggers*, have.

struct Extension
    parent::PackageSpec
    name::String
    triggers::Vector{PkgId}
end

const WAITING_EXTENSIONS = Extension[]

extension_id(parent::PkgId, name::String) = PkgId(derived_uuid("$(parent.uuid)/$name"), name)

function await_triggers(parent::PackageSpec)
    for (name, listed) in parent.extensions
        triggers = PkgId[]
        for trigger in (listed isa Vector ? listed : (listed,))
            push!(triggers, trigger_id(parent, name, trigger))
        end
        push!(WAITING_EXTENSIONS, Extension(parent, name, triggers))
    end
end

function trigger_id(parent::PackageSpec, extension::String, @nospecialize(name))
    id = get(parent.weak_dependencies, name, get(parent.dependencies, name, nothing))
    id === nothing || return id
    throw(ArgumentError("the extension $extension of $(parent.id.name) needs $name, which is " *
                        "not among that package's dependencies or weak dependencies"))
end

# The runtime calls this too, when a module of the library is first imported. Extensions with fewer
# triggers go first, since those with more may rely on them.
function load_extensions()
    while true
        next = 0
        for (i, extension) in enumerate(WAITING_EXTENSIONS)
            all(root_module_exists, extension.triggers) || continue
            if next == 0 || length(extension.triggers) < length(WAITING_EXTENSIONS[next].triggers)
                next = i
            end
        end
        next == 0 && return
        load_extension(popat!(WAITING_EXTENSIONS, next))
    end
end

# As in Julia, an extension that fails is reported, and the packages stay usable without it.
function load_extension(extension::Extension)
    (; parent, name) = extension
    dependencies = copy(parent.dependencies)
    for id in push!(copy(extension.triggers), parent.id)
        dependencies[id.name] = id
    end
    home = joinpath(package_folder(parent), "ext")
    entry = something(first_file(home, "$name/$name.jl"), joinpath(home, "$name.jl"))
    try
        load_package(PackageSpec(extension_id(parent.id, name), entry, dependencies))
    catch problem
        problem isa InterruptException && rethrow()
        @error "Error during loading of extension $name of $(parent.id.name), in $entry: " *
               sprint(showerror, problem)
    end
end

"The module of the extension `name` of a package, or `nothing` if it is not loaded."
get_extension(parent::Module, name::Symbol) = get_extension(PkgId(parent), name)
get_extension(parent::PkgId, name::Symbol) =
    get(loaded_modules, extension_id(parent, String(name)), nothing)
