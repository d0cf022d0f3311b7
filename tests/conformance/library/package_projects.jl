# A project whose manifest finds packages by their paths and in a depot, with extensions.
root = mktempdir()
function put(path, text)
    mkpath(dirname(joinpath(root, path)))
    write(joinpath(root, path), text)
end
id(n) = "7876af07-990d-54b4-ab0e-23690620f79$n"
package(folder, name, code) =
    put("$folder/src/$name.jl", "module $name\n__precompile__(false)\n$code\nend")
starts(name) = "__init__() = println(\"$name starts\")"

# Two packages are called Colours. The project sees one, and Shapes the other.
put("app/Project.toml", """
    [deps]
    Shapes = "$(id(1))"
    Colours = "$(id(2))"
    Statistics = "10745b16-79ce-11e8-11f9-7d13ad32a3b2"
    [preferences.Shapes]
    sides = 3
    style = {bold = true, size = 1}
    """)
put("app/LocalPreferences.toml", "[Shapes.style]\nsize = 2")
put("app/Manifest.toml", "this one is not for Julia 1.12")
put("app/Manifest-v1.12.toml", """
    manifest_format = "2.0"
    [[deps.Shapes]]
    uuid = "$(id(1))"
    path = "../shapes"
    deps = {Colours = "$(id('a'))"}
    weakdeps = ["Statistics"]
    extensions = {ShapesMeans = "Statistics", ShapesPaint = ["Colours"]}
    [[deps.Colours]]
    uuid = "$(id(2))"
    path = "vendor/Colours"
    entryfile = "main.jl"
    [[deps.Colours]]
    uuid = "$(id('a'))"
    git-tree-sha1 = "46e44e869b4d90b96bd8ed1fdcf32244fddfb6cc"
    [[deps.Statistics]]
    uuid = "10745b16-79ce-11e8-11f9-7d13ad32a3b2"
    """)
put("shapes/Project.toml", "name = \"Shapes\"\nuuid = \"$(id(1))\"\nversion = \"1.2.3\"")
package("shapes", "Shapes", "import Colours\nfunction mean_sides end\n" * starts("Shapes"))
put("shapes/ext/ShapesPaint.jl", """
    module ShapesPaint
    __precompile__(false)
    using Shapes, Colours
    $(starts("ShapesPaint"))
    end""")
put("shapes/ext/ShapesMeans/ShapesMeans.jl", """
    module ShapesMeans
    __precompile__(false)
    using Shapes, Statistics
    Shapes.mean_sides(sides) = mean(sides)
    end""")
package("depot/packages/Colours/aqsx3", "Colours", "origin = :depot\n" * starts("Colours"))
put("app/vendor/Colours/main.jl", "module Colours\n__precompile__(false)\norigin = :vendor\nend")

pushfirst!(DEPOT_PATH, joinpath(root, "depot"))
Base.set_active_project(joinpath(root, "app"))
println(relpath(Base.active_project(), root))

using Shapes, Colours
println(Colours.origin, " ", Shapes.Colours.origin, " ", pkgversion(Shapes))
println(relpath(pathof(Shapes.Colours), root), " ", relpath(pkgdir(Shapes), root))
println(Base.get_extension(Shapes, :ShapesPaint), " ", Base.get_extension(Shapes, :ShapesMeans))

using Statistics
println(Base.get_extension(Shapes, :ShapesMeans), " ", Shapes.mean_sides([3, 4]))
display(Base.PkgId(Shapes))
preferences = Base.get_preferences(Base.PkgId(Shapes).uuid)
println(preferences["sides"], " ", sort(collect(preferences["style"]); by = first))
