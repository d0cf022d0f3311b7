# An AVL tree of n random keys, whose children are a node or `nothing`: insertion, then in-order
# walks of many ranges with a closure.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

mutable struct Tree{K}
    key::K
    height::Int
    left::Union{Tree{K},Nothing}
    right::Union{Tree{K},Nothing}
end

height(::Nothing) = 0
height(tree::Tree) = tree.height
lean(tree::Tree) = height(tree.right) - height(tree.left)

function measure!(tree)
    tree.height = 1 + max(height(tree.left), height(tree.right))
    return tree
end

function rotate_left!(tree)
    top, tree.right = tree.right, tree.right.left
    top.left = measure!(tree)
    return measure!(top)
end

function rotate_right!(tree)
    top, tree.left = tree.left, tree.left.right
    top.right = measure!(tree)
    return measure!(top)
end

add!(::Nothing, key::K) where {K} = Tree{K}(key, 1, nothing, nothing)

function add!(tree::Tree, key)
    if key < tree.key
        tree.left = add!(tree.left, key)
    elseif key > tree.key
        tree.right = add!(tree.right, key)
    end
    if lean(tree) > 1
        lean(tree.right) < 0 && (tree.right = rotate_right!(tree.right))
        return rotate_left!(tree)
    elseif lean(tree) < -1
        lean(tree.left) > 0 && (tree.left = rotate_left!(tree.left))
        return rotate_right!(tree)
    end
    return measure!(tree)
end

function each_between(visit, tree, low, high)
    isnothing(tree) && return
    low < tree.key && each_between(visit, tree.left, low, high)
    low <= tree.key <= high && visit(tree.key)
    tree.key < high && each_between(visit, tree.right, low, high)
    return
end

function run_kernel(n)
    rng = Lcg(1)
    tree = foldl(add!, (draw!(rng, 10n) for _ in 1:n); init = nothing)
    total = Ref(0)
    for low in 0:20:10n
        each_between(key -> total[] += key - low, tree, low, low + 500)
    end
    return total[] * 100 + height(tree)
end

function main(arg)
    checksum = run_kernel(parse(Int, arg))
    best = Inf
    for _ in 1:3
        start = time_ns()
        run_kernel(parse(Int, arg)) == checksum || error("checksum changed between runs")
        best = min(best, (time_ns() - start) / 1e9)
    end
    println(checksum)
    println(stderr, "seconds=", best)
end

main(isempty(ARGS) ? "120000" : ARGS[1])
