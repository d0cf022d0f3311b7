# Why a package could not be found.

function why_unknown(into::Module, name::Symbol)
    name in (:SnoopCompile, :SnoopCompileCore) &&
        return "Package $name not found: use Vitro's built-in `@snoop expression`, which " *
               "reports inference, LLVM and invalidations together"
    feature = absent_feature(name)
    feature === nothing || return "Package $name not found: $feature$OUTSIDE_THE_SUBSET"
    importer = package_of(into)
    if importer !== nothing && importer.spec.dependencies !== nothing
        return "Package $(importer.id.name) does not have $name in its dependencies"
    end
    missed = "Package $name not found in current path"
    for (dots, scope) in ((".", into), ("..", parentmodule(into)))
        isdefined(scope, name) && getfield(scope, name) isa Module &&
            return "$missed. For the module $(getfield(scope, name)), write `using $dots$name`"
    end
    return "$missed ($(places_searched())). Install it with Julia's Pkg, choose its project " *
           "with --project, or add the folder that holds it to LOAD_PATH"
end

function why_absent(id::PkgId, spec::Union{PackageSpec,Nothing})
    spec === nothing || return "Package $(id.name) should be in $(spec.entry), which does not exist"
    feature = absent_feature(Symbol(id.name))
    feature === nothing || return "Package $(id.name) not found: $feature$OUTSIDE_THE_SUBSET"
    return "Package $(repr("text/plain", id)) is required but does not seem to be installed " *
           "($(places_searched())). Install it with Julia's `Pkg.instantiate()`"
end

function places_searched()
    places = filter(ispath, load_path())
    return isempty(places) ? "there is no environment" : "searched " * join(places, ", ")
end
