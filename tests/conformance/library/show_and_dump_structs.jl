# The default forms of show, display, summary and dump, for nested, incomplete and circular values.
mutable struct Link
    value::Any
    next::Link
    Link(value) = new(value)
end
struct Box{T}
    item::T
end
struct Unit end
module Shapes
struct Circle
    radius::Float64
end
end
a, b = Link(1), Link("two")
a.next = b
println(a)
b.next = a
println(a, "\n", [a])
holder = Box(Any[])
push!(holder.item, holder)
println(holder)
println(Unit(), Box(Unit()), Box('c'), Box(:s), Box(nothing), Box(0x01), Box(1f0), Box(true), Box(Int))
println([Box(1f0)], [Box(true)], Box([1 2]), Box((a = "x",)), Shapes.Circle(1 / 3), Box(Box(1 // 2)))
println(repr(Box(1 / 3); context = :compact => true), " ", string(Box("a\$b")))
foreach(display, Any[Box(1), "text", 'a', '\n', '∀', :name, nothing, 1.5, (1, "a"), r"a"i, Unit()])
println(join(summary.(Any[1, "abc", "", Box(1), (1, 2), nothing, 'c']), "; "))
foreach(dump, Any[1, "s", :s, nothing, Unit(), Box([1, 2]), (1, (2.0, 'c')), (k = 1,), Any[1, [2.0]]])
foreach(dump, Any[a, Link(0), 1:3, :(f(x) + 1), Link, Real, Int, sin, Any[1:12...], Union{Int,String}])
dump(Box(Box(Box(1))); maxdepth = 2)
narrow = IOContext(stdout, :limit => true, :displaysize => (24, 20))
for value in ("a"^138, "a"^139, "é"^1000, "日"^100, ["ab"^50])
    println(repr("text/plain", value; context = narrow))
end
