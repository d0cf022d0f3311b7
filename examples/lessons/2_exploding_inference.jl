# Lesson 2: inference that explodes. See docs/lessons/2_exploding_inference.md.
#
#     vitro 2_exploding_inference.jl [DEPTH]      the number of nested wrappers

include("common.jl")
const DEPTH = lesson_size(15)

# A view of a view of a view... Each layer mirrors or shifts its parent, and copies nothing.
struct Layer{Parent}
    parent::Parent
    mirrors::Bool
end

# A position is wrapped too, by each layer that it passes.
struct Mirrored{Position}
    position::Position
end
struct Shifted{Position}
    position::Position
end

resolve(position::Int) = position
resolve(wrapped::Mirrored) = 9 - resolve(wrapped.position)
resolve(wrapped::Shifted) = 1 + resolve(wrapped.position)

# @noinline stands for a body too large to inline.
element(data::Vector, position) = data[mod1(resolve(position), 8)]
@noinline element(layer::Layer, position) =
    layer.mirrors ? element(layer.parent, Mirrored(position)) :
                    element(layer.parent, Shifted(position))

depth(::Vector) = 0
depth(layer::Layer) = 1 + depth(layer.parent)

describe(view) = (depth = depth(view), third = element(view, 3))

nested(n) = foldl((parent, i) -> Layer(parent, i % 3 == 0), 1:n; init = collect(10:10:80))
naively(f) = with_limits(f; infer_budget = nothing)

heading("1. The problem")
say("""
`describe` reads one element through $DEPTH layers, so it makes about $DEPTH calls. The limit
infer_budget is off, so inference follows every call that could happen.""")
view_of_views = nested(DEPTH)
naive, second_call = naively() do
    first_call(describe, view_of_views), @snooped(compile=:all, describe(view_of_views))
end
println()
row("first call", duration(naive.wall))
row("second call", duration(second_call.wall))
row("instances inferred", naive.counts.inferred)
row("instances compiled, because they ran", naive.counts.compiled)

heading("2. Where the time goes")
println("\n", naive)

heading("3. Which callee is to blame")
say("""
Inference is a tree. Start at `describe`, and follow the callee with the most time, its own callees
included.""")
println()
by_time(nodes) = sort(nodes; by = node -> node.inclusive, rev = true)
tree_size(node) = 1 + sum(tree_size, node.children; init = 0)
function_name(node) = first(split(node.name, '('))

function show_callees(node, levels, indent = "")
    levels == 0 && return
    callees = first(by_time(node.children), 2)
    for callee in callees
        row(indent * function_name(callee), duration(callee.inclusive), duration(callee.exclusive),
            tree_size(callee))
        callee === callees[1] && show_callees(callee, levels - 1, indent * "  ")
    end
end

row("", "with callees", "itself", "inferences")
root = only(node for node in naive.inference.children if function_name(node) == "describe")
show_callees(root, 4)
say("""
No one inference is slow. But `element` calls itself with two new types, a Mirrored and a Shifted,
so each layer doubles the work.""")

heading("4. Two more layers, four times the work")
println()
row("layers", "first call", "inferred")
quick, slower = naively(() -> [first_call(describe, nested(DEPTH - k)) for k in (4, 2)])
for (n, record) in (DEPTH - 4 => quick, DEPTH - 2 => slower, DEPTH => naive)
    row(n, duration(record.wall), record.counts.inferred)
end

heading("5. The cure")
say("""
Once a recursion has met $(Vitro.limits().infer_budget) signatures, which is the limit infer_budget,
inference stops looking ahead. The calls that it has not reached stay dynamic, and only those that
really happen are inferred.""")
cured = first_call(describe, view_of_views)

# The cure in the program: a position that is always an Int.
plain_element(data::Vector, position::Int) = data[mod1(position, 8)]
@noinline plain_element(layer::Layer, position::Int) =
    plain_element(layer.parent, layer.mirrors ? 9 - position : 1 + position)
plain_describe(view) = (depth = depth(view), third = plain_element(view, 3))
rewritten = naively(() -> first_call(plain_describe, view_of_views))

println()
row("$DEPTH layers", "first call", "inferred", "answer")
for (label, record) in ("limit off" => naive, "default" => cured,
                        "limit off, position kept an Int" => rewritten)
    row(label, duration(record.wall), record.counts.inferred, record.value.third)
end
say("With the default, the first call is $(times(naive.wall, cured.wall)) quicker.")
