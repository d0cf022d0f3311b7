# Packages without project files, in a folder on the load path.
root = mktempdir()
function put(path, code)
    mkpath(dirname(joinpath(root, path)))
    write(joinpath(root, path), code)
end
put("Single.jl", """
    __precompile__(false)
    "One file."
    module Single
    export unit
    unit() = 1
    __init__() = println("Single starts")
    end""")
put("Layered/src/Layered.jl", """
    __precompile__(false)
    module Layered
    using Single, Printf
    export twice
    twice() = @sprintf("%03d", 2unit())
    include("inner.jl")
    __init__() = println("Layered starts")
    precompile(twice, ())
    end""")
put("Layered/src/inner.jl", """
    module Inner
    using Layered: twice
    struct Part end
    again() = twice()
    __init__() = println("Inner starts")
    end""")
put("Cloned.jl/src/Cloned.jl", "__precompile__(false); baremodule Cloned const first = Pair end")
put("Faulty/src/Faulty.jl", "__precompile__(false); module Faulty error(\"not yet\") end")
push!(LOAD_PATH, root)

using Layered
import Layered.Inner as Renamed, Cloned
using Layered, Single
println(twice(), " ", Renamed.again(), " ", unit(), " ", Cloned.first)
println(Renamed, " ", Renamed.Part(), " ", parentmodule(Layered), " ", Base.moduleroot(Renamed))
println(pathof(Layered)[length(root)+2:end], " ", pathof(Renamed) == pathof(Layered), " ", pathof(Main))
println(pkgdir(Renamed, "data")[length(root)+2:end], " ", pkgdir(Main), " ", pkgversion(Layered))
println(Base.PkgId(Renamed) == Base.identify_package("Layered"), " ", Base.identify_package("No"))
println(Base.require(Main, :Single) === Single === Base.loaded_modules[Base.PkgId("Single")])

for name in (:Nowhere, :Faulty)
    try
        @eval using $name
    catch problem
        println(name, ": ", occursin(r"Package Nowhere not found|not yet", sprint(showerror, problem)))
    end
end

# Importing a name that Base lacks does not stop a package. Its exports beat the module Vitro's.
put("Hopeful.jl", """
    __precompile__(false)
    module Hopeful
    using Base: no_such_name, tail
    export backedges
    backedges() = tail((1, 2))
    end""")
redirect_stderr(() -> @eval(using Hopeful), devnull)
println(backedges())
